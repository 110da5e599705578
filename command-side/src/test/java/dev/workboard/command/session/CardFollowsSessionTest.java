package dev.workboard.command.session;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.card.CaptureSession;
import dev.workboard.command.card.CardPatch;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Execution;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.PlanEvent.CardRestored;
import dev.workboard.domain.card.Stale;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.ExecutionRecorded;
import dev.workboard.domain.card.WorkEvent.StaleCleared;
import dev.workboard.domain.card.WorkEvent.StaleMarked;
import dev.workboard.domain.session.Session;
import dev.workboard.testkit.RuleFixture;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CardFollowsSessionTest extends RuleFixture {
    private static final String SESSION = "agent:main:chat";
    private static final String RUN = "run-1";
    private static final Fields LINKED =
            titled("Linked").with(Field.SESSION_KEY, SESSION).with(Field.RUN_ID, RUN);

    @Test
    void aWaitingCardRunsWhenItsSessionDoes() {
        CardId id = givenCard(LINKED, Status.TODO);
        when(report(RUN, Session.Run.ACTIVE))
                .then(on(
                        id, execution(id, Execution.State.RUNNING), moved(Status.TODO, Status.RUNNING), followedNow()));
    }

    @Test
    void aCompletedRunSendsItsCardToReview() {
        CardId id = givenCardInItsRun();
        when(report(RUN, Session.Run.COMPLETED))
                .then(on(
                        id,
                        execution(id, Execution.State.REVIEW),
                        moved(Status.RUNNING, Status.REVIEW),
                        followedNow()));
    }

    @ParameterizedTest
    @EnumSource(names = {"FAILED", "KILLED", "TIMEOUT", "ABORTED"})
    void anyOtherEndBlocksTheCardAndNotifiesNobody(Session.Run end) {
        CardId id = givenCardInItsRun();
        when(report(RUN, end))
                .then(on(
                        id,
                        execution(id, Execution.State.BLOCKED),
                        moved(Status.RUNNING, Status.BLOCKED),
                        followedNow()));
    }

    @Test
    void aReportThatBringsNoNewsLeavesNoEvent() {
        givenCardInItsRun();
        when(report(RUN, Session.Run.ACTIVE)).thenNoEvents();
    }

    @Test
    void theEndOfAnotherRunLeavesTheCardAlone() {
        givenCardInItsRun();
        when(report("run-0", Session.Run.FAILED)).thenNoEvents();
    }

    @Test
    void aPersonsLaterMoveWinsOverAnEarlierReport() {
        CardId id = givenCardInItsRun();
        ReportSessions delayed = report(RUN, Session.Run.COMPLETED);
        givenTimePasses(Duration.ofSeconds(1));
        given(on(id, moved(Status.RUNNING, Status.TODO)));
        when(delayed).thenNoEvents();
    }

    @Test
    void doneAndArchivedCardsFollowNoSession() {
        givenCard(LINKED, Status.DONE);
        given(on(givenCard(LINKED, Status.TODO), new CardArchived(null)));
        when(report(RUN, Session.Run.ACTIVE)).thenNoEvents();
    }

    @Test
    void aSessionCannotMoveACardPastAnOpenParent() {
        CardId id = givenCard(LINKED, Status.TODO);
        givenDependency(givenCard("Parent", Status.TODO), id);
        when(report(RUN, Session.Run.ACTIVE)).then(on(id, execution(id, Execution.State.RUNNING)));
    }

    @Test
    void halfAnHourOfSilenceMarksTheCardStaleUntilItsSessionSpeaks() {
        CardId id = givenCardInItsRun();
        long lastActivity = now();
        givenTimePasses(Duration.ofMinutes(30));
        when(sweep()).thenNoEvents();

        givenTimePasses(Duration.ofMillis(1));
        when(sweep())
                .then(on(
                        id,
                        new StaleMarked(new Stale(
                                now(),
                                "The session is marked as running, and has been silent for 30 minutes.",
                                lastActivity))));
        when(sweep()).thenNoEvents();
        when(report(RUN, Session.Run.ACTIVE)).then(on(id, new StaleCleared()));
    }

    @Test
    void theSweepCatchesUpACardThatWasLinkedLate() {
        givenSessions(facts(RUN, Session.Run.ACTIVE));
        CardId id = givenCard(LINKED, Status.READY);
        when(sweep())
                .then(on(
                        id,
                        execution(id, Execution.State.RUNNING),
                        moved(Status.READY, Status.RUNNING),
                        followedNow()));
    }

    @Test
    void capturingASessionAgainRestoresItsCardAndMakesNoOther() {
        CardId id = givenCard(LINKED, Status.TODO);
        CaptureSession capture = new CaptureSession(SESSION, CardPatch.of(titled("Again")));
        assertThat(when(capture).thenNoEvents().id()).isEqualTo(id);
        given(on(id, new CardArchived(null)));
        when(capture).then(on(id, new CardRestored(false)));
    }

    private CardId givenCardInItsRun() {
        CardId id = givenCard(LINKED, Status.RUNNING);
        given(on(id, execution(id, Execution.State.RUNNING)));
        givenSessions(facts(RUN, Session.Run.ACTIVE));
        return id;
    }

    private SessionFacts facts(String run, Session.Run state) {
        return SessionFacts.ofRun(SESSION, null, run, state, now());
    }

    private ReportSessions report(String run, Session.Run state) {
        return new ReportSessions(List.of(facts(run, state)));
    }

    private ExecutionRecorded execution(CardId id, Execution.State state) {
        return new ExecutionRecorded(new Execution(
                Execution.idFor(id), Execution.Mode.AUTONOMOUS, state, now(), now(), null, null, SESSION, RUN));
    }

    /** A card that a session moves remembers the time of the news that moved it. */
    private CardEdited followedNow() {
        return new CardEdited(Fields.NONE.with(Field.LIFECYCLE_SOURCE_AT, now()));
    }

    private SweepSessions sweep() {
        return new SweepSessions(store.run(call -> call.guards().cards().followedSessions()));
    }
}
