package dev.workboard.workers.dispatch;

import static dev.workboard.testkit.CardCommands.titled;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Leases;
import dev.workboard.testkit.CardCommands;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What goes on while a workspace takes long to prepare. */
@SuppressWarnings("FutureReturnValueIgnored") // launches that a test leaves blocked end with the fixture
class SlowWorkspaceTest extends DispatchFixture {
    private CardId[] readyCards(BoardId board, int count) {
        return Stream.generate(() -> readyCard(board)).limit(count).toArray(CardId[]::new);
    }

    @Test
    void aSlowRepositoryHoldsNoOtherRepositoryNoOtherBoardAndNoRunsEnd() {
        BoardId slow = boardOn("slow");
        CardId running = readyCard(slow);
        start(running).join();
        CardId[] waiting = readyCards(slow, 6);
        Latch fetch = blockPreparation(waiting);
        CompletableFuture<DispatchPass.Report> pass = dispatch.pass(OPERATOR, slow, 6);
        fetch.awaitArrivals(4);

        CardId elsewhere = readyCard(boardOn("quick"));
        CardId plain = readyCard(BoardId.DEFAULT);
        start(elsewhere).join();
        start(plain).join();
        runtime.exit(running);
        await().until(() -> workspaces.tidied.contains(running));

        assertThat(runtime.started()).containsExactly(running, elsewhere, plain);
        assertThat(store.card(running).claim()).isNull();
        assertThat(fetch.arrivals()).isEqualTo(4);
        assertThat(pass).isNotDone();
        fetch.open();
        assertThat(pass.join().started()).extracting(Launcher.Started::cardId).containsExactlyInAnyOrder(waiting);
    }

    @Test
    void automaticPassesGoOnBesideASlowRepository() {
        Latch fetch = blockPreparation(readyCard(board("slow", policyOn("slow"), true)));
        BoardId plain = board("plain", Policy.EMPTY, true);
        dispatch.startTimers();
        fetch.awaitArrivals(1);

        CardId card = readyCard(plain);

        await().untilAsserted(() -> assertThat(runtime.started()).containsExactly(card));
    }

    @Test
    void aReviewerWhoseCopyIsSlowHoldsNoOtherCard() {
        CardId card = readyCard(board(
                "reviewed", new Policy(null, null, null, Policy.Review.ANY, "critic", null, null, null, null), false));
        store.run(CardCommands.complete(card));
        Latch copy = blockPreparation(card);
        dispatch.startTimers();
        copy.awaitArrivals(1);

        start(readyCard(BoardId.DEFAULT)).join();
        copy.open();

        await().untilAsserted(() -> assertThat(runtime.workers)
                .extracting(worker -> worker.job().role())
                .containsExactly(WorkerRuntime.Role.WORK, WorkerRuntime.Role.REVIEW));
    }

    @Test
    void aCardThatIsBeingLaunchedIsNotStartedAgain() {
        CardId card = readyCard(boardOn("slow"));
        Latch fetch = blockPreparation(card);
        CompletableFuture<Launcher.Started> first = startUpTo(fetch, card);

        assertThat(dispatch.pass(OPERATOR, null, 3).join().started()).isEmpty();
        assertThatThrownBy(start(card)::join).hasCauseInstanceOf(Refusal.class);

        fetch.open();
        assertThat(first.join().cardId()).isEqualTo(card);
        assertThat(runtime.started()).containsExactly(card);
    }

    @Test
    void aLaunchUnderWayIsNoOrphan() {
        CardId card = readyCard(boardOn("slow"));
        Latch fetch = blockPreparation(card);
        CompletableFuture<Launcher.Started> answer = startUpTo(fetch, card);

        dispatch.changeLead(true, fetch::open);

        assertThat(answer.join().cardId()).isEqualTo(card);
        assertThat(store.card(card).status()).isEqualTo(Status.RUNNING);
    }

    @Test
    void neitherTheClaimNorTheTimeLimitRunsOutDuringPreparation() {
        BoardId slow = boardOn("slow");
        CardId card = store.create(
                titled("Brief").with(Field.BOARD_ID, slow).with(Field.MAX_RUNTIME_SECONDS, 60L), Status.READY);
        Latch fetch = blockPreparation(card);
        CompletableFuture<Launcher.Started> answer = startUpTo(fetch, card);

        for (int minute = 0; minute < 10; minute++) {
            givenTimePasses(Duration.ofMinutes(1));
            dispatch.supervisor().checkLimits();
            dispatch.pass(OPERATOR, slow, 1).join();
        }
        fetch.open();
        answer.join();

        assertThat(store.card(card).failureCount()).isZero();
        assertThat(Leases.runtimeEndsAt(store.card(card))).isEqualTo(now() + 60_000);
    }

    @Test
    void aLaunchHoldsItsRunnersSlotUntilItFails() {
        BoardId slow = boardOn("slow");
        CardId first = readyCard(slow, "remote-a");
        CardId second = readyCard(slow, "remote-b");
        Latch fetch = latch();
        workspaces.onPrepare.put(first, () -> {
            fetch.pass();
            throw new IOException("broken");
        });
        CompletableFuture<Launcher.Started> answer = startUpTo(fetch, first);

        assertRefused(start(second), Refusal.Reason.OWNER_BUSY);
        fetch.open();
        assertRefused(answer, Refusal.Reason.START_FAILED);

        assertThat(start(second).join().cardId()).isEqualTo(second);
    }

    @Test
    void aPassReportsAFailedLaunchAndStartsAnotherCardInItsPlace() {
        CardId broken = readyCard(BoardId.DEFAULT, "one");
        CardId next = readyCard(BoardId.DEFAULT, "one");
        workspaces.onPrepare.put(broken, () -> {
            throw new IOException("broken");
        });

        DispatchPass.Report report = dispatch.pass(OPERATOR, null, 1).join();

        assertThat(report.startFailures())
                .extracting(DispatchPass.StartFailure::cardId)
                .containsExactly(broken);
        assertThat(report.started()).extracting(Launcher.Started::cardId).containsExactly(next);
        assertThat(store.card(broken).status()).isEqualTo(Status.BLOCKED);
    }

    @Test
    void whenARepositoryFailsItsWaitingLaunchesGoBackWithoutTryingIt() {
        BoardId broken = boardOn("broken");
        CardId[] cards = readyCards(broken, 6);
        Latch fetch = latch();
        for (CardId card : cards) {
            workspaces.onPrepare.put(card, () -> {
                fetch.pass();
                workspaces.troubles.put("broken", "It is away.");
                throw new Workspaces.RepositoryAway("It is away.", null);
            });
        }
        CompletableFuture<DispatchPass.Report> pass = dispatch.pass(OPERATOR, broken, 6);
        fetch.awaitArrivals(4);
        dispatch.awaitTurn();

        fetch.open();

        assertThat(pass.join().startFailures()).hasSize(6);
        assertThat(fetch.arrivals()).isEqualTo(4);
        Arrays.stream(cards).forEach(this::assertReadyAgainWithNoFailure);
    }
}
