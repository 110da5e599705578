package dev.workboard.command.dispatch;

import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.RecordEvent.WorkerLogged;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import dev.workboard.domain.card.WorkEvent.ClaimLapsed;
import dev.workboard.domain.card.WorkEvent.RetriesExhausted;
import dev.workboard.domain.card.WorkEvent.WorkerProtocolSet;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.card.WorkerProtocol;
import dev.workboard.testkit.RuleFixture;
import dev.workboard.testkit.StreamWrite;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DataPassTest extends RuleFixture {
    private static final DataPass PASS = new DataPass(null);
    private static final Duration UNTIL_LAPSED =
            Claim.DEFAULT_TTL.plus(Claim.GRACE).plusMillis(1);

    @Test
    void aLapsedRunIsFailedOnce() {
        CardId id = givenRunningCard(titled("Lost"), "alpha");
        givenTimePasses(UNTIL_LAPSED);
        when(PASS)
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(
                                FailureCause.CLAIM_LAPSED,
                                "The claim of alpha lapsed without a heartbeat.",
                                null,
                                newNotification(0))));
        when(PASS).thenNoEvents();
        assertThat(store.card(id).failureCount()).isOne();
    }

    @Test
    void theSweepEndsOnlyWhatIsOverdue() {
        CardId lost = givenRunningCard(titled("Lost"), "alpha");
        givenTimePasses(UNTIL_LAPSED);
        CardId alive = givenRunningCard(titled("Alive"), "beta");

        when(new EndOverdueWork(List.of(lost, alive, new CardId("deleted"))))
                .then(on(
                        lost,
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(
                                FailureCause.CLAIM_LAPSED,
                                "The claim of alpha lapsed without a heartbeat.",
                                null,
                                newNotification(0))));
    }

    @Test
    void aRunIsFailedAsSoonAsItOutlastsItsLimit() {
        CardId id = givenRunningCard(titled("Slow").with(Field.MAX_RUNTIME_SECONDS, 60L), "alpha");
        givenTimePasses(Duration.ofSeconds(60));
        when(PASS).thenNoEvents();

        givenTimePasses(Duration.ofMillis(1));
        when(PASS)
                .then(on(
                        id,
                        moved(Status.RUNNING, Status.BLOCKED),
                        new CardFailed(
                                FailureCause.TIMED_OUT,
                                "The run took longer than its limit of 60 seconds.",
                                null,
                                newNotification(0))));
    }

    @Test
    void aLapsedClaimOnACardThatIsNotRunningIsDroppedWithoutAFailure() {
        CardId id = givenCard("In review", Status.REVIEW);
        givenClaim(id, "alpha");
        givenTimePasses(UNTIL_LAPSED);
        when(PASS).then(on(id, new ClaimLapsed()));
    }

    @Test
    void aWaitingCardIsBlockedOnceItsFailuresExceedItsRetries() {
        Fields oneRetry = titled("Flaky").with(Field.MAX_RETRIES, 1L);
        givenCard(oneRetry.with(Field.FAILURE_COUNT, 1L), Status.READY);
        CardId spent = givenCard(oneRetry.with(Field.FAILURE_COUNT, 2L), Status.READY);
        when(PASS).then(on(spent, moved(Status.READY, Status.BLOCKED), new RetriesExhausted(newNotification(0))));
    }

    @Test
    void aChildBecomesReadyOnlyWhenAllItsParentsAreDone() {
        CardId child = givenCard("Child", Status.TODO);
        CardId open = givenCard("Open", Status.TODO);
        givenDependency(givenCard("Done", Status.DONE), child);
        givenDependency(open, child);
        when(PASS).thenNoEvents();

        given(on(open, moved(Status.TODO, Status.DONE)));
        when(PASS).then(on(child, moved(Status.TODO, Status.READY)));
    }

    @Test
    void aPassOfOneBoardLeavesOtherBoardsAndArchivedCardsAlone() {
        BoardId ops = new BoardId("ops");
        Fields due = titled("Due").with(Field.SCHEDULED_AT, now());
        givenCard(due, Status.SCHEDULED);
        given(on(givenCard(due.with(Field.BOARD_ID, ops), Status.SCHEDULED), new CardArchived(null)));
        CardId onOps = givenCard(due.with(Field.BOARD_ID, ops), Status.SCHEDULED);
        when(new DataPass(ops)).then(on(onOps, moved(Status.SCHEDULED, Status.READY)));
    }

    @Test
    void aCardScheduledWithoutADateWaitsForAPerson() {
        givenCard("Parked", Status.SCHEDULED);
        givenTimePasses(Duration.ofDays(365));
        when(PASS).thenNoEvents();
    }

    @Test
    void eachPassHandsAnOrchestratorNoMoreTriageCardsThanTheBoardsQuota() {
        Orchestration oneAPass = new Orchestration(true, 1, null, null, null, null, null, null);
        given(on(
                BoardId.DEFAULT,
                new BoardCreated(),
                new BoardConfigured(new BoardSettings(null, null, null, null, null, null, oneAPass), Set.of())));
        CardId first = givenCard("First", Status.TRIAGE);
        CardId second = givenCard("Second", Status.TRIAGE);
        when(PASS).then(markedForOrchestrator(first));
        when(PASS).then(markedForOrchestrator(second));
        when(PASS).thenNoEvents();
    }

    private StreamWrite<?> markedForOrchestrator(CardId id) {
        String detail = "Waiting for an orchestrator to specify or decompose this card.";
        return on(
                id,
                new WorkerProtocolSet(new WorkerProtocol(WorkerProtocol.State.IDLE, now(), detail)),
                new WorkerLogged(new WorkerLog(newId(0), WorkerLog.Level.INFO, detail, now(), null, null)));
    }
}
