package dev.workboard.query.history;

import static dev.workboard.domain.Refusal.Reason.CARD_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.POSITION_NOT_FOUND;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.PlanEvent.CardMovedToBoard;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.Status;
import dev.workboard.query.QueryFixture;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PastQueriesTest extends QueryFixture {
    private static final BoardId OPS = new BoardId("ops");
    private static final Duration DAY = Duration.ofDays(1);

    @Test
    void aCardCanBeReadAtAPositionOrATimeEvenAfterItsDeletion() {
        CardId id = givenCard("First", Status.TODO);
        long created = now();
        givenTimePasses(DAY);
        long renamed = given(on(id, new CardEdited(titled("Second"))));
        given(on(id, new CardDeleted()));

        assertThat(answerTo(new CardAt(id, new PointInTime(null, created))).title())
                .isEqualTo("First");
        assertThat(answerTo(new CardAt(id, new PointInTime(renamed, null))).title())
                .isEqualTo("Second");
        assertThat(refusalOf(new CardAt(id, PointInTime.NOW))).isEqualTo(CARD_NOT_FOUND);
        assertThat(refusalOf(new CardAt(id, new PointInTime(renamed + 2, null))))
                .isEqualTo(POSITION_NOT_FOUND);
    }

    @Test
    void noMomentShowsHalfACall() {
        CardId a = givenCard("A", Status.TODO);
        CardId b = givenCard("B", Status.TODO);
        long end = given(on(a, moved(Status.TODO, Status.DONE)), on(b, moved(Status.TODO, Status.READY)));
        assertThat(answerTo(new CardAt(b, new PointInTime(end - 1, null))).status())
                .isEqualTo(Status.READY);
    }

    @Test
    void aPastListHasTheCardsOfItsTimeAsTheyWere() {
        givenCard("Untouched", Status.TODO);
        CardId renamed = givenCard("Old name", Status.TODO);
        CardId deleted = givenCard("Deleted since", Status.TRIAGE);
        long then = store.log.committed();
        given(on(renamed, new CardEdited(titled("New name"))), on(deleted, new CardDeleted()));
        givenCard("Created since", Status.TODO);

        JsonNode past = parsed(answerTo(new ListPast(null, new PointInTime(then, null))));
        assertThat(each(past.get("cards"), "title")).containsExactly("Deleted since", "Untouched", "Old name");
    }

    @Test
    void aHistoryComesInPagesAndSaysWhatEachWriteChanged() {
        CardId id = givenCard("First", Status.TODO);
        long renamed = given(on(id, new CardEdited(titled("Second"))));
        given(on(id, new CardDeleted()));

        CardHistory.Page page = answerTo(new CardHistory(id, renamed - 1, 1, true));
        assertThat(page.hasMore()).isTrue();
        assertThat(page.events())
                .extracting(EventView::position, EventView::changes)
                .containsExactly(tuple(
                        renamed,
                        List.of(new Changes.FieldChange(
                                "title", Json.MAPPER.valueToTree("First"), Json.MAPPER.valueToTree("Second")))));
    }

    @Test
    void aCommentsAuthorIsTheActorOfItsEvent() {
        CardId id = givenCard("A", Status.TODO);
        Actor agent = new Actor(Actor.Type.AGENT, "alpha", "alphas-key");
        store.writer.send(on(id, new CommentAdded("c", "Mine")), agent).join();
        assertThat(answerTo(new CardComments(id, null, 10, PointInTime.NOW)).comments())
                .containsExactly(new CardComments.Authored(new Comment("c", "Mine", now()), agent));
    }

    @Test
    void aBoardsFeedHasACardWhileItWasThereAndTheMoveBelongsToBoth() {
        CardId id = givenCard("A", Status.TODO);
        long move = given(on(id, new CardMovedToBoard(BoardId.DEFAULT, OPS)));
        long comment = given(on(id, new CommentAdded("c", "On ops now")));
        assertThat(answerTo(feedOf(BoardId.DEFAULT, 10)).events())
                .extracting(EventView::position)
                .containsExactly(1L, move);
        assertThat(answerTo(feedOf(OPS, 10)).events())
                .extracting(EventView::position)
                .containsExactly(move, comment);
    }

    @Test
    void aFeedsPageSaysWhereToGoOn() {
        Stream.of("A", "B", "C").forEach(title -> givenCard(title, Status.TODO));
        ReadEvents feed = feedOf(BoardId.DEFAULT, 2);
        assertThat(answerTo(feed))
                .extracting(ReadEvents.Page::hasMore, ReadEvents.Page::position)
                .containsExactly(true, 2L);
        assertThat(answerTo(feed.after(2)).events())
                .extracting(EventView::position)
                .containsExactly(3L);
        assertThat(answerTo(feed.backFrom(Long.MAX_VALUE)).events())
                .extracting(EventView::position)
                .containsExactly(3L, 2L);
    }

    @Test
    void flowCarriesCountsOverQuietDaysAndTimesWorkFromItsStart() {
        CardId id = givenCard("A", Status.TODO);
        givenTimePasses(DAY.multipliedBy(2));
        given(on(id, moved(Status.TODO, Status.RUNNING)));
        givenTimePasses(Duration.ofMinutes(1));
        given(on(id, moved(Status.RUNNING, Status.DONE)));

        assertThat(answerTo(new ReadFlow(null, null, null)))
                .containsExactly(
                        new ReadFlow.Day("2027-01-15", Map.of(Status.TODO, 1L), 0, null),
                        new ReadFlow.Day("2027-01-16", Map.of(Status.TODO, 1L), 0, null),
                        new ReadFlow.Day(
                                "2027-01-17",
                                Map.of(Status.DONE, 1L),
                                1,
                                new ReadFlow.Percentiles(60_000, 60_000, 60_000)));
    }

    private static ReadEvents feedOf(BoardId board, int limit) {
        return new ReadEvents(0, limit, board, null, null, null, List.of(), null, null, CardFilter.NONE);
    }
}
