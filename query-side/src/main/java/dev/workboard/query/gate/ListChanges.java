package dev.workboard.query.gate;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists the cards whose changes are in one state, the longest-waiting first.
 *
 * @param repository only the changes to this one, if it is given
 */
public record ListChanges(CardChange.State state, @Nullable String repository, int limit) implements Query<List<Card>> {
    @Override
    public List<Card> run(Lookup views) {
        return views.cards(
                "SELECT card FROM changes WHERE state = ? AND (? IS NULL OR repository = ?) ORDER BY since, number LIMIT ?",
                Text.word(state),
                repository,
                repository,
                limit);
    }
}
