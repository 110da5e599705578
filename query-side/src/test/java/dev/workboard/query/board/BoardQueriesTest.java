package dev.workboard.query.board;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.Status;
import dev.workboard.query.QueryFixture;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BoardQueriesTest extends QueryFixture {
    private static final BoardId OPS = new BoardId("ops");
    private static final CardCounts NO_CARDS = new CardCounts(0, 0, 0, Map.of());

    @Test
    void theDefaultBoardComesFirstThenAllThatAreStoredOrHoldACard() {
        BoardId stored = new BoardId("archive");
        given(on(stored, new BoardCreated()));
        givenCard(titled("A").with(Field.BOARD_ID, OPS), Status.TODO);
        assertThat(answerTo(new ListBoards()))
                .containsExactly(
                        new BoardSummary(
                                BoardId.DEFAULT, null, null, BoardSettings.NONE, NO_CARDS, null, null, null, null),
                        new BoardSummary(stored, null, null, BoardSettings.NONE, NO_CARDS, now(), now(), null, null),
                        new BoardSummary(
                                OPS,
                                null,
                                null,
                                BoardSettings.NONE,
                                new CardCounts(1, 1, 0, Map.of(Status.TODO, 1L)),
                                now(),
                                null,
                                null,
                                null));
    }

    @Test
    void aBoardThatWasNeverStoredGoesWithItsLastCard() {
        given(on(givenCard(titled("A").with(Field.BOARD_ID, OPS), Status.TODO), new CardDeleted()));
        assertThat(answerTo(new ListBoards())).extracting(BoardSummary::id).containsExactly(BoardId.DEFAULT);
    }

    @Test
    void statsCountArchivedCardsButNotAsWaiting() {
        Fields onOps = titled("A").with(Field.BOARD_ID, OPS);
        given(on(givenCard(onOps, Status.READY), new CardArchived(null)));
        givenTimePasses(Duration.ofMinutes(1));
        givenCard(onOps.with(Field.AGENT_ID, "alpha"), Status.READY);
        givenCard("On another board", Status.DONE);
        long lastWrite = now();
        givenTimePasses(Duration.ofSeconds(5));

        assertThat(answerTo(new ReadStats(OPS)))
                .isEqualTo(new ReadStats.Stats(
                        "ops",
                        new CardCounts(2, 1, 1, Map.of(Status.READY, 2L)),
                        Map.of("(default)", 1L, "alpha", 1L),
                        5000L,
                        lastWrite));
        assertThat(answerTo(new ReadStats(null)).tally())
                .isEqualTo(new CardCounts(3, 2, 1, Map.of(Status.READY, 2L, Status.DONE, 1L)));
    }
}
