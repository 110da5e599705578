package dev.workboard.command.dispatch;

import static dev.workboard.domain.Refusal.Reason.NOTHING_TO_STOP;
import static dev.workboard.domain.Refusal.Reason.NOT_CLAIMED;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.session.ReportSessions;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.RecordEvent.WorkerLogged;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.card.RunEvent.LaunchClaimed;
import dev.workboard.domain.card.RunEvent.LaunchFailed;
import dev.workboard.domain.card.RunEvent.LaunchPrepared;
import dev.workboard.domain.card.RunEvent.RunEnded;
import dev.workboard.domain.card.RunEvent.RunStopped;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardClaimed;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import dev.workboard.domain.card.WorkEvent.ClaimReleased;
import dev.workboard.domain.card.WorkEvent.WorkFinished;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.testkit.RuleFixture;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test begins with a card that dispatch has claimed for a run. */
class RunsTest extends RuleFixture {
    private static final String SESSION = "agent:main:subagent:worker";
    private static final String PROVISIONAL = "provisional";
    private static final String RUN = "run-1";
    private static final LaunchAccepted ACCEPTED = new LaunchAccepted(SESSION, RUN, null, null);
    private static final String NEEDS_REVIEW =
            "The worker ended without completing or blocking the card, so its work needs review.";

    private CardId id;
    private RunClaim claim;

    @BeforeEach
    void givenACardClaimedForARun() {
        id = givenRunningCard(titled("Dispatched"), Card.DISPATCHER);
        given(on(id, new LaunchClaimed()));
        claim = new RunClaim(id, TOKEN_HASH);
    }

    private void givenTheWorkerRuns() {
        given(on(id, new LaunchPrepared(SESSION, PROVISIONAL)), on(id, ACCEPTED));
    }

    @Test
    void preparingALaunchLendsTheCardItsStartersAuthority() {
        long updatedAt = store.card(id).updatedAt();
        when(new PrepareLaunch(claim, null, WorkspaceAccess.UNRESTRICTED))
                .then(on(
                        id,
                        new CardEdited(Fields.NONE.with(Field.WORKSPACE_ACCESS, WorkspaceAccess.UNRESTRICTED)),
                        new LaunchPrepared("subagent:workboard-default-" + id, "workboard:" + id + ":" + updatedAt)));
    }

    @Test
    void aLaunchIsNotPreparedOnceItsClaimIsGone() {
        given(on(id, new ClaimReleased()));
        when(new PrepareLaunch(claim, null, WorkspaceAccess.UNRESTRICTED)).thenRefused(NOT_CLAIMED);
    }

    @Test
    void onlyTheLaunchThatWasPreparedLastCanBeAccepted() {
        given(on(id, new LaunchPrepared(SESSION, PROVISIONAL)));
        when(new AcceptLaunch(id, "an-earlier-launch", ACCEPTED)).thenNoEvents();
        when(new AcceptLaunch(id, PROVISIONAL, ACCEPTED))
                .then(on(id, ACCEPTED, logged(0, WorkerLog.Level.INFO, "Started a worker.", RUN)));
    }

    @Test
    void theEndOfAnEarlierRunDoesNotEndANewLaunch() {
        givenTheWorkerRuns();
        given(on(id, new ClaimReleased()));
        givenClaim(id, Card.DISPATCHER);
        given(on(id, new LaunchClaimed()));

        when(new ReportSessions(List.of(SessionFacts.ofRun(SESSION, null, RUN, Session.Run.FAILED, now()))))
                .thenNoEvents();
    }

    @Test
    void aCleanEndSendsTheCardToReview() {
        givenTheWorkerRuns();
        when(cleanEnd())
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.REVIEW),
                        new RunEnded(),
                        logged(0, WorkerLog.Level.WARNING, NEEDS_REVIEW, RUN)));
    }

    @Test
    void aPlannerThatEndsCleanlyWithoutPartsHasFailed() {
        givenTheWorkerRuns();
        given(on(id, new CardEdited(Fields.NONE.with(Field.PLAN, true))));
        String reason = "The planner ended without making any parts.";
        when(cleanEnd())
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(FailureCause.RUN_FAILED, reason, newId(0), newNotification(1)),
                        logged(2, WorkerLog.Level.ERROR, reason, RUN)));
    }

    @Test
    void aFailedRunBlocksTheCard() {
        givenTheWorkerRuns();
        when(new EndRun(claim, SESSION, RUN, Session.Run.FAILED, "Exit 3."))
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(FailureCause.RUN_FAILED, "Exit 3.", newId(0), newNotification(1)),
                        logged(2, WorkerLog.Level.ERROR, "Exit 3.", RUN)));
    }

    @Test
    void aRunThatIsAbortedAtTheCardsLimitHasTimedOut() {
        givenTheWorkerRuns();
        given(on(id, new CardEdited(Fields.NONE.with(Field.MAX_RUNTIME_SECONDS, 10L))));
        givenTimePasses(Duration.ofSeconds(11));
        aTimeoutFailsTheCardAs(FailureCause.TIMED_OUT);
    }

    @Test
    void aRunThatIsAbortedForItsSilenceHasALapsedClaim() {
        givenTheWorkerRuns();
        givenTimePasses(Duration.ofDays(1));
        aTimeoutFailsTheCardAs(FailureCause.CLAIM_LAPSED);
    }

    @Test
    void aRuntimesOwnTimeoutIsAFailedRun() {
        givenTheWorkerRuns();
        aTimeoutFailsTheCardAs(FailureCause.RUN_FAILED);
    }

    private void aTimeoutFailsTheCardAs(FailureCause cause) {
        when(new EndRun(claim, SESSION, RUN, Session.Run.TIMEOUT, "Too slow."))
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(cause, "Too slow.", newId(0), newNotification(1)),
                        logged(2, WorkerLog.Level.ERROR, "Too slow.", RUN)));
    }

    @Test
    void aWorkerThatNeverStartsFailsItsLaunchToo() {
        given(on(id, new LaunchPrepared(SESSION, PROVISIONAL)));
        String why = "No such program.";
        when(EndRun.neverStarted(claim, why))
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(FailureCause.LAUNCH_FAILED, why, newId(0), newNotification(1)),
                        logged(2, WorkerLog.Level.ERROR, why, PROVISIONAL),
                        new LaunchFailed(why)));
    }

    @Test
    void aCardThatAnOperatorHasMovedOnKeepsItsStatus() {
        givenTheWorkerRuns();
        given(on(id, moved(Status.RUNNING, Status.BLOCKED)));
        when(cleanEnd()).then(on(id, new RunEnded(), logged(0, WorkerLog.Level.WARNING, NEEDS_REVIEW, RUN)));
    }

    @Test
    void theEndOfARunCannotTouchACardThatIsClaimedAnew() {
        givenTheWorkerRuns();
        given(on(id, new CardClaimed("beta", SecretHash.of("another-token", "salt"), 1000)));
        assertThat(when(cleanEnd()).thenNoEvents()).isFalse();
    }

    @Test
    void anAbandonedRunIsFailedOnce() {
        givenTheWorkerRuns();
        String why = "The server went down during the run.";
        when(new FailAbandonedRun(claim))
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(FailureCause.ABANDONED, why, newId(0), newNotification(1)),
                        logged(2, WorkerLog.Level.ERROR, why, RUN)));
        when(new FailAbandonedRun(claim)).thenNoEvents();
    }

    @Test
    void stoppingARunningCardBlocksIt() {
        givenTheWorkerRuns();
        when(new StopCard(id, true))
                .then(on(
                        id,
                        new RunStopped(),
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(FailureCause.STOPPED, "Stopped by an operator.", newId(0), newNotification(1))));
    }

    @Test
    void aDoneCardCanBeStoppedOnlyWhileItsWorkerLingers() {
        givenTheWorkerRuns();
        given(on(id, moved(Status.RUNNING, Status.DONE), new WorkFinished()));
        when(new StopCard(id, false)).thenRefused(NOTHING_TO_STOP);
        when(new StopCard(id, true)).then(on(id, new RunStopped()));
    }

    @Test
    void aReportOfTheRunsEndCountsOnlyForThatRun() {
        givenTheWorkerRuns();
        when(report("another-run")).thenNoEvents();
        when(report(RUN))
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.REVIEW),
                        new RunEnded(),
                        logged(0, WorkerLog.Level.WARNING, NEEDS_REVIEW, RUN)));
    }

    private ReportSessions report(String completedRun) {
        return new ReportSessions(
                List.of(SessionFacts.ofRun(SESSION, null, completedRun, Session.Run.COMPLETED, now())));
    }

    private EndRun cleanEnd() {
        return new EndRun(claim, SESSION, RUN, Session.Run.COMPLETED, null);
    }

    private WorkerLogged logged(int idIndex, WorkerLog.Level level, String line, String run) {
        return new WorkerLogged(new WorkerLog(newId(idIndex), level, line, now(), SESSION, run));
    }
}
