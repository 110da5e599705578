package dev.workboard.query.card;

import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of the cards that a {@link TextSearch} finds, as short rows. */
public record SearchCards(
        @Nullable String text,
        @Nullable String label,
        @Nullable String cursor,
        FindCards filter) implements Query<SearchCards.Page> {
    public record Page(List<CardRow> cards, @Nullable String nextCursor) {}

    @Override
    public Page run(Lookup views) {
        Where where =
                new TextSearch(text, label).addTo(CardCursor.after(cursor, filter.where()), filter.limit(), views);
        List<CardRow> found = FindCards.first(filter.limit() + 1, where, views);
        return new Page(
                found.stream().limit(filter.limit()).toList(),
                found.size() > filter.limit()
                        ? CardCursor.at(views.card(found.get(filter.limit() - 1).id()))
                        : null);
    }
}
