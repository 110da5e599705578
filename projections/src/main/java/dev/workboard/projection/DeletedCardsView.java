package dev.workboard.projection;

import dev.workboard.domain.card.Card;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import org.jspecify.annotations.Nullable;

/** The last title of each deleted card, and the words by which its events are found. */
final class DeletedCardsView implements View<Card> {
    private final Sql sql;

    DeletedCardsView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        if (before != null && after == null) {
            sql.update(
                    "INSERT OR REPLACE INTO deleted_cards VALUES (?, ?, ?)",
                    before.id().value(),
                    before.title(),
                    Tokenizer.of(SearchView.ownText(before)));
        }
    }

    @Override
    public boolean forgetText(String id) {
        sql.update("DELETE FROM deleted_cards WHERE id = ?", id);
        return true;
    }
}
