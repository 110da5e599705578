package dev.workboard.query.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds another card of a repository that is resolving a conflict in one of some paths. */
public record FindTurnAhead(String repository, CardId asking, List<String> paths) implements Query<Optional<CardId>> {
    @Override
    public Optional<CardId> run(Lookup views) {
        return views
                .cards("SELECT card FROM turns WHERE repository = ? AND card <> ?", repository, asking.value())
                .stream()
                .filter(card -> !Collections.disjoint(
                        requireNonNull(requireNonNull(card.change()).turn()).paths(), paths))
                .map(Card::id)
                .findFirst();
    }
}
