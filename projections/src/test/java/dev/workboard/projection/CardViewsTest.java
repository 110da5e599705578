package dev.workboard.projection;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.redaction.Redact;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardAssigned;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.PlanEvent.CardMovedToBoard;
import dev.workboard.domain.card.RecordEvent.AttachmentAdded;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Stale;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardCompleted;
import dev.workboard.domain.card.WorkEvent.StaleCleared;
import dev.workboard.domain.card.WorkEvent.StaleMarked;
import dev.workboard.testkit.StreamWrite;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CardViewsTest extends ProjectionFixture {
    private static final BoardId OPS = new BoardId("ops");
    private static final String COUNTS = "SELECT board, archived, agent, cards FROM card_counts ORDER BY 1, 2, 3";
    private static final String NEWS = "SELECT id, board FROM notifications ORDER BY at, sequence";
    private static final String WORDS = "SELECT words FROM search_parts ORDER BY part";

    @Test
    void theStoredStateIsTheCardThatTheRulesSee() {
        CardId id = givenRunningCard(titled("Work"), "alpha");
        given(on(id, new CommentAdded("c", "Half way")));
        Optional<Card> stored = read(sql -> StateTable.CARDS.find(sql, id.value()));
        assertThat(stored).contains(store.card(id));
    }

    @Test
    void countsFollowACardAndKeepNoZeros() {
        CardId id = givenCard(titled("A").with(Field.AGENT_ID, "alpha"), Status.TODO);
        assertThat(rows(COUNTS)).containsExactly("default 0 alpha 1");
        given(on(id, new CardMovedToBoard(BoardId.DEFAULT, OPS), new CardAssigned("beta"), new CardArchived(null)));
        assertThat(rows(COUNTS)).containsExactly("ops 1 beta 1");
    }

    @Test
    void labelsAreReplacedAsAWhole() {
        CardId id = givenCard(titled("A").with(Field.LABELS, List.of("bug", "ui")), Status.TODO);
        assertThat(rows("SELECT label FROM card_labels")).containsExactlyInAnyOrder("bug", "ui");
        given(on(id, new CardEdited(Fields.NONE.with(Field.LABELS, List.of("ui", "urgent")))));
        assertThat(rows("SELECT label FROM card_labels")).containsExactlyInAnyOrder("ui", "urgent");
    }

    @Test
    void aDeletedCardLeavesOnlyItsPastBehind() {
        CardId id = givenCard(titled("A").with(Field.LABELS, List.of("bug")), Status.DONE);
        given(on(
                id,
                completed(1),
                new AttachmentAdded(new Attachment("file", id, now(), "a.txt", 1, null, null, null))));
        List<String> present = List.of(
                "cards", "card_states", "card_counts", "card_labels", "attachments", "notifications", "search_parts");
        assertThat(present)
                .allSatisfy(table -> assertThat(rows("SELECT 1 FROM " + table)).hasSize(1));

        given(on(id, new CardDeleted()));
        assertThat(present)
                .allSatisfy(table -> assertThat(rows("SELECT 1 FROM " + table)).isEmpty());
        assertThat(rows("SELECT card FROM card_boards")).containsExactly(id.value());
        assertThat(rows("SELECT board FROM finishes")).containsExactly("default");
    }

    @Test
    void notificationsOutliveTheCardsWindowOfThem() {
        CardId id = givenCard("Often done", Status.DONE);
        int count = 2 * Records.NOTIFICATIONS + 1;
        given(IntStream.range(0, count).mapToObj(i -> on(id, completed(i))).toArray(StreamWrite<?>[]::new));
        assertThat(rows(NEWS)).hasSize(count).startsWith("news-0 default");
    }

    @Test
    void notificationsMoveToAnotherBoardWithTheirCard() {
        CardId id = givenCard("A", Status.DONE);
        given(on(id, completed(1)), on(id, new CardMovedToBoard(BoardId.DEFAULT, OPS)));
        assertThat(rows(NEWS)).containsExactly("news-1 ops");
    }

    @Test
    void aStaleMarkIsNewsOnlyWhileItStands() {
        CardId id = givenCard("Quiet", Status.RUNNING);
        given(on(id, new StaleMarked(new Stale(now(), "Silent.", null))));
        assertThat(rows(NEWS)).containsExactly("stale:" + id + ":" + now() + " default");
        given(on(id, new StaleCleared()));
        assertThat(rows(NEWS)).isEmpty();
    }

    @Test
    void theSearchIndexHoldsTheCardsPresentTextAndEachComment() {
        CardId id = givenCard(titled("Old title").with(Field.NOTES, "Some notes"), Status.TODO);
        given(on(id, new CommentAdded("c", "A remark")), on(id, new CardEdited(titled("New title"))));
        assertThat(rows(WORDS)).containsExactly("new title some notes", "a remark");
    }

    @Test
    void redactedTextLeavesTheStateAndTheSearchIndex() {
        CardId id = givenCard("Title", Status.TODO);
        long position = given(on(id, new CommentAdded("c", "hunter2")));
        assertThat(rows(WORDS)).contains("hunter2");

        store.run(new Redact(position, "A password"));
        assertThat(rows(WORDS)).contains("title").doesNotContain("hunter2");
        assertThat(rows("SELECT rowid FROM search WHERE search MATCH 'hunter2'"))
                .isEmpty();
        assertThat(rows("SELECT state FROM card_states"))
                .singleElement()
                .asString()
                .doesNotContain("hunter2");
    }

    private CardCompleted completed(int number) {
        return new CardCompleted(
                null,
                new Notification.Identity("news-" + number, now() * Notification.SEQUENCES_PER_MILLISECOND + number));
    }
}
