package dev.workboard.command.session;

import static dev.workboard.domain.Refusal.Reason.COLUMN_COUNT;
import static dev.workboard.domain.Refusal.Reason.COLUMN_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.DUPLICATE_COLUMN;
import static dev.workboard.domain.Refusal.Reason.FALLBACK_COUNT;
import static dev.workboard.domain.Refusal.Reason.INBOX_FULL;
import static dev.workboard.domain.Refusal.Reason.NOT_A_SESSIONS_BOARD;
import static dev.workboard.domain.Refusal.Reason.SESSION_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.SESSION_NOT_SHOWN;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.card.ValuePatch;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardEvent.SessionPinned;
import dev.workboard.domain.board.BoardEvent.SessionUnpinned;
import dev.workboard.domain.board.BoardEvent.SessionsSpecSet;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.dashboard.DashboardEvent.DashboardDeleted;
import dev.workboard.domain.dashboard.DashboardEvent.TabCreated;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.session.Message;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.testkit.RuleFixture;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test begins with a Sessions board that shows one session. */
class SessionsTest extends RuleFixture {
    private static final BoardId BOARD = new BoardId("team");
    private static final String SESSION = "agent:main:chat";
    private static final SessionTarget TARGET = new SessionTarget(SESSION, false);

    @BeforeEach
    void givenABoardAndASession() {
        given(on(BOARD, new BoardCreated(), new SessionsSpecSet(SessionsSpec.DEFAULT)));
        givenSessions(SessionFacts.labelled(SESSION, "A chat"));
    }

    @Test
    void aSessionCanBePinnedOnlyToAColumnOfASessionsBoard() {
        when(new PinSession(BoardId.DEFAULT, SESSION, "stuck")).thenRefused(NOT_A_SESSIONS_BOARD);
        when(new PinSession(BOARD, SESSION, "nowhere")).thenRefused(COLUMN_NOT_FOUND);
        when(new PinSession(BOARD, SESSION, "stuck")).then(on(BOARD, new SessionPinned(SESSION, "stuck")));
    }

    @Test
    void aSessionThatHasAgedOffTheBoardCannotBePinned() {
        givenTimePasses(Duration.ofDays(3).plusMillis(1));
        when(new PinSession(BOARD, SESSION, "stuck")).thenRefused(SESSION_NOT_SHOWN);
    }

    @Test
    void anUpdateReplacesOnlyThePartsThatItGivesAndARepeatLeavesNoEvent() {
        UpdateSessionsBoard update = new UpdateSessionsBoard(BOARD, null, null, "agent:main:dock");
        when(update)
                .then(on(
                        BOARD,
                        new SessionsSpecSet(
                                new SessionsSpec(SessionsSpec.DEFAULT.columns(), null, "agent:main:dock"))));
        when(update).thenNoEvents();
    }

    @Test
    void aBoardNeedsTwoDistinctColumnsOfWhichOneIsTheFallback() {
        when(withDefaultColumns(5)).thenRefused(COLUMN_COUNT);
        when(withDefaultColumns(0, 0, 5)).thenRefused(DUPLICATE_COLUMN);
        when(withDefaultColumns(0, 1)).thenRefused(FALLBACK_COUNT);
    }

    @Test
    void aDeletedSessionTakesItsPinsAndDashboardAlongAndLeavesItsCards() {
        givenCard(titled("Linked").with(Field.SESSION_KEY, SESSION), Status.TODO);
        given(
                on(BOARD, new SessionPinned(SESSION, "stuck")),
                onDashboard(SESSION, new TabCreated(new Tab("main", "Main", Tab.Dock.RIGHT))));
        when(new DeleteSession(SESSION))
                .then(on(BOARD, new SessionUnpinned(SESSION)), onDashboard(SESSION, new DashboardDeleted()));
        assertThat(when(new DeleteSession(SESSION)).thenNoEvents()).isFalse();
    }

    @Test
    void anInboxHandsOutEachMessageOnce() {
        when(new Inboxes.Leave(TARGET, prompt("Hello"))).thenNoEvents();
        assertThat(when(new Inboxes.Take(TARGET, Long.MAX_VALUE)).thenNoEvents().messages())
                .containsExactly(prompt("Hello"));
        assertThat(when(new Inboxes.Take(TARGET, Long.MAX_VALUE)).thenNoEvents().messages())
                .isEmpty();
    }

    @Test
    void anInboxWithAHundredUnreadPromptsTakesNoMoreUntilTheyAreRead() {
        for (int i = 0; i < 100; i++) {
            store.run(new Inboxes.Leave(TARGET, prompt("Prompt " + i)));
        }
        when(new Inboxes.Leave(TARGET, prompt("One more"))).thenRefused(INBOX_FULL);
        store.run(new Inboxes.Take(TARGET, Long.MAX_VALUE));
        when(new Inboxes.Leave(TARGET, prompt("One more"))).thenNoEvents();
    }

    @Test
    void anUnknownSessionIsRefusedUnlessTheCallerRegistersIt() {
        String unknown = "agent:main:new";
        when(new Inboxes.Take(new SessionTarget(unknown, false), Long.MAX_VALUE))
                .thenRefused(SESSION_NOT_FOUND);
        when(new Inboxes.Take(new SessionTarget(unknown, true), Long.MAX_VALUE)).thenNoEvents();
        when(new Inboxes.Take(new SessionTarget(unknown, false), Long.MAX_VALUE))
                .thenNoEvents();
    }

    @Test
    void aPrivateSessionIsKeptOnlyForACardAndThenWithoutItsText() {
        String key = "agent:main:private";
        SyncSessions sync = new SyncSessions(List.of(new SessionFacts(
                key,
                null,
                new ValuePatch<>("A secret"),
                null,
                new ValuePatch<>(Session.Kind.INCOGNITO),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null)));
        assertThat(when(sync).thenNoEvents()).isZero();

        givenCard(titled("Linked").with(Field.SESSION_KEY, key), Status.DONE);
        assertThat(when(sync).thenNoEvents()).isOne();
        Session kept = store.run(call -> call.sessions().find(key)).orElseThrow();
        assertThat(kept.label()).isNull();
    }

    private Message prompt(String text) {
        return new Message(Message.Kind.PROMPT, text, null, now());
    }

    /** Picks from the six default columns, of which the last is the fallback. */
    private static UpdateSessionsBoard withDefaultColumns(int... indexes) {
        return new UpdateSessionsBoard(
                BOARD,
                Arrays.stream(indexes)
                        .mapToObj(SessionsSpec.DEFAULT.columns()::get)
                        .toList(),
                null,
                null);
    }
}
