package dev.workboard.projection;

import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Records;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The comments that have grown too old for their card's state, in the order in which they left it. */
final class EarlierCommentsView implements View<Card> {
    private final Sql sql;

    EarlierCommentsView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        String card = Card.STREAM.idOf(write.stream());
        if (after == null) {
            forgetText(card);
            return;
        }
        List<Comment> old = before == null ? List.of() : before.records().comments();
        List<Comment> now = after.records().comments();
        if (old.size() <= Records.COMMENTS || old.equals(now)) {
            return;
        }
        // A comment that was shown and is gone was replaced by a patch. Only the others can have grown old.
        Set<String> carried = now.stream().map(Comment::id).collect(Collectors.toSet());
        for (Comment comment :
                Values.without(old.subList(0, old.size() - Records.COMMENTS), each -> carried.contains(each.id()))) {
            sql.update(
                    "INSERT OR REPLACE INTO earlier_comments VALUES (?, ?, (SELECT coalesce(max(number), 0) + 1 FROM earlier_comments WHERE card = ?), ?)",
                    card,
                    comment.id(),
                    card,
                    Json.MAPPER.writeValueAsBytes(comment));
        }
    }

    @Override
    public boolean forgetText(String id) {
        sql.update("DELETE FROM earlier_comments WHERE card = ?", id);
        return true;
    }
}
