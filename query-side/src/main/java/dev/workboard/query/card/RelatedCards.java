package dev.workboard.query.card;

import dev.workboard.domain.Values;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a worker's context tells of beside its own card. The parents are read one at a time, as they are consumed. */
record RelatedCards(
        Optional<Card> whole, Discussion discussion, Stream<Card> parents, List<Card> recentWork, Orchestration board) {
    static final int MOST_PARENTS = 50;

    static RelatedCards read(Card card, Lookup views) {
        return new RelatedCards(
                Optional.ofNullable(card.get(Field.PART_OF)).flatMap(views::findCard),
                new Discussion(card, views),
                Values.latest(card.parents(), MOST_PARENTS).stream().flatMap(id -> views.findCard(id).stream()),
                views.cards(
                        "SELECT id FROM cards WHERE status = " + Status.DONE.code()
                                + " AND agent = ? AND board = ? AND id <> ? ORDER BY updated_at DESC LIMIT 5",
                        card.get(Field.AGENT_ID),
                        card.board().value(),
                        card.id().value()),
                Orchestration.of(StateTable.BOARDS
                        .find(views.sql(), card.board().value())
                        .orElse(null)));
    }

    /** Returns the surroundings if nothing has to be read for them. */
    static Optional<RelatedCards> ifBare(Card card, Orchestration board) {
        return card.get(Field.PART_OF) == null
                        && card.get(Field.AGENT_ID) == null
                        && card.parents().isEmpty()
                        && card.records().comments().isEmpty()
                ? Optional.of(new RelatedCards(Optional.empty(), new Discussion(), Stream.empty(), List.of(), board))
                : Optional.empty();
    }
}
