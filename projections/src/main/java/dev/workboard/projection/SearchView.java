package dev.workboard.projection;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Records;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The words that search finds: a card's title, notes and labels, and all its comments, also those that it no longer shows. */
final class SearchView implements View<Card> {
    private static final String OWN_TEXT = "";

    private final Sql sql;
    private final SearchIndex index;

    SearchView(Sql sql) {
        this.sql = sql;
        index = new SearchIndex(sql);
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        String id = Card.STREAM.idOf(write.stream());
        if (after == null) {
            forgetText(id);
            return;
        }
        if (before == null
                || !(before.title().equals(after.title())
                        && before.labels().equals(after.labels())
                        && Objects.equals(before.get(Field.NOTES), after.get(Field.NOTES)))) {
            if (before != null) {
                remove(id, OWN_TEXT);
            }
            add(id, OWN_TEXT, ownText(after));
        }
        List<Comment> old = before == null ? List.of() : before.records().comments();
        List<Comment> now = after.records().comments();
        if (!old.equals(now)) {
            Values.without(Values.latest(old, Records.COMMENTS), now::contains)
                    .forEach(replaced -> remove(id, replaced.id()));
            Values.without(now, old::contains).forEach(added -> {
                remove(id, added.id());
                add(id, added.id(), added.body());
            });
        }
    }

    static String ownText(Card card) {
        return String.join(
                "\n", card.title(), requireNonNullElse(card.get(Field.NOTES), ""), String.join("\n", card.labels()));
    }

    @Override
    public boolean forgetText(String id) {
        sql.list("SELECT part FROM search_parts WHERE card = ?", row -> row.getString(1), id)
                .forEach(part -> remove(id, part));
        return true;
    }

    @Override
    public void storeSums() {
        index.keepWithinBound();
    }

    private void add(String card, String part, String text) {
        sql.update("INSERT INTO search_parts (card, part, words) VALUES (?, ?, ?)", card, part, Tokenizer.of(text));
    }

    private void remove(String card, String part) {
        sql.first(
                        "SELECT number, words FROM search_parts WHERE card = ? AND part = ?",
                        row -> Map.entry(row.getLong(1), row.getString(2)),
                        card,
                        part)
                .ifPresent(stored -> index.delete(stored.getKey(), stored.getValue()));
    }
}
