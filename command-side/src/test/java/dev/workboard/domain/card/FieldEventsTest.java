package dev.workboard.domain.card;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.board.BoardId;
import java.util.List;
import org.junit.jupiter.api.Test;

class FieldEventsTest {
    private static final BoardId OPS = new BoardId("ops");
    private static final Fields PLAIN = Fields.NONE.with(Field.TITLE, "Card");
    private static final Fields BUSY = PLAIN.with(Field.AGENT_ID, "alpha")
            .with(Field.SCHEDULED_AT, 5L)
            .with(Field.BOARD_ID, OPS)
            .with(Field.ARCHIVED_AT, 7L);

    private static Card card(Fields fields) {
        return CardFold.preview(
                new CardId("a"), null, List.of(new PlanEvent.CardCreated(1, Status.TODO, 0, fields)), 1);
    }

    /** The events must also fold to what the patch asks for. */
    private static List<CardEvent> eventsOf(Fields before, Fields patch) {
        Card card = card(before);
        List<CardEvent> events = FieldEvents.of(card, patch);
        assertThat(CardFold.preview(card.id(), card, events, 2).fields()).isEqualTo(before.apply(patch));
        return events;
    }

    @Test
    void eachChangeWithAMeaningIsAnEventOfItsOwn() {
        assertThat(eventsOf(PLAIN, BUSY.with(Field.NOTES, "More")))
                .containsExactly(
                        new PlanEvent.CardAssigned("alpha"),
                        new PlanEvent.CardScheduled(5L),
                        new PlanEvent.CardMovedToBoard(BoardId.DEFAULT, OPS),
                        new PlanEvent.CardArchived(7L),
                        new PlanEvent.CardEdited(Fields.NONE.with(Field.NOTES, "More")));
    }

    @Test
    void soIsEachUndoing() {
        Fields cleared = PLAIN.with(Field.AGENT_ID, null)
                .with(Field.SCHEDULED_AT, null)
                .with(Field.BOARD_ID, null)
                .with(Field.ARCHIVED_AT, null);
        assertThat(eventsOf(BUSY, cleared))
                .containsExactly(
                        new PlanEvent.CardAssigned(null),
                        new PlanEvent.CardScheduled(null),
                        new PlanEvent.CardMovedToBoard(OPS, null),
                        new PlanEvent.CardRestored(true));
    }

    @Test
    void aPatchThatChangesNothingHasNoEvents() {
        assertThat(eventsOf(BUSY, BUSY)).isEmpty();
    }

    @Test
    void namingTheDefaultBoardOrCorrectingTheTimeOfArchivingIsOnlyAnEdit() {
        Fields patch = Fields.NONE.with(Field.BOARD_ID, BoardId.DEFAULT).with(Field.ARCHIVED_AT, 9L);
        assertThat(eventsOf(PLAIN.with(Field.ARCHIVED_AT, 7L), patch)).containsExactly(new PlanEvent.CardEdited(patch));
    }
}
