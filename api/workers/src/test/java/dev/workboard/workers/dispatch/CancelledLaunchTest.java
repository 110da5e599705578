package dev.workboard.workers.dispatch;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.session.Session;
import dev.workboard.testkit.CardCommands;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How a launch ends that is stopped, loses its card, or is overtaken by a shutdown or a change of leader. */
@SuppressWarnings("FutureReturnValueIgnored") // launches that a test leaves blocked end with the fixture
class CancelledLaunchTest extends DispatchFixture {
    @Test
    void stopInterruptsThePreparationAndStartsNoWorker() {
        CardId card = readyCard(boardOn("slow"));
        Latch fetch = blockPreparation(card);
        CompletableFuture<Launcher.Started> answer = startUpTo(fetch, card);

        dispatch.stop(OPERATOR, card).join();

        assertThat(fetch.wasInterrupted()).isTrue();
        assertThat(dispatch.supervisor().hasWorker(card)).isFalse();
        assertRefused(answer, Refusal.Reason.START_FAILED);
        assertThat(runtime.started()).isEmpty();
        assertThat(store.card(card).status()).isEqualTo(Status.BLOCKED);
        assertThat(store.card(card).failureCount()).isEqualTo(1);
    }

    @Test
    void stopDoesNotWaitForAQueuedLaunchToGetItsTurn() {
        BoardId slow = boardOn("slow");
        for (int ahead = 0; ahead < 4; ahead++) {
            CardId card = readyCard(slow);
            startUpTo(blockPreparation(card), card);
        }
        CardId queued = readyCard(slow);
        CompletableFuture<Launcher.Started> answer = start(queued);
        dispatch.awaitTurn();

        dispatch.stop(OPERATOR, queued).join();

        assertRefused(answer, Refusal.Reason.START_FAILED);
        assertThat(workspaces.prepared).isEmpty();
    }

    @Test
    void aWorkerThatStartsDespiteAStopIsAborted() {
        CardId card = readyCard(BoardId.DEFAULT, "remote-a");
        Latch spawn = latch();
        runtime.onStart.put(card, spawn::passUninterruptibly);
        startUpTo(spawn, card);

        CompletableFuture<Card> stopped = dispatch.stop(OPERATOR, card);
        await().until(spawn::wasInterrupted);
        spawn.open();
        stopped.join();

        assertThat(runtime.workers)
                .extracting(worker -> worker.ending().join().outcome())
                .containsExactly(Session.Run.ABORTED);
    }

    @Test
    void aLaunchEndsWhenAnOperatorCompletesItsCard() {
        CardId card = readyCard(BoardId.DEFAULT);
        CompletableFuture<Launcher.Started> answer = startUpTo(blockPreparation(card), card);

        store.run(CardCommands.complete(card));
        dispatch.supervisor().checkLimits();

        assertRefused(answer, Refusal.Reason.START_FAILED);
        assertThat(store.card(card).status()).isEqualTo(Status.DONE);
    }

    @Test
    void aShutdownInterruptsPreparationsAndHandsTheirCardsBack() {
        BoardId slow = boardOn("slow");
        CardId[] cards = Stream.generate(() -> readyCard(slow)).limit(5).toArray(CardId[]::new);
        Latch fetch = blockPreparation(cards);
        CompletableFuture<DispatchPass.Report> pass = dispatch.pass(OPERATOR, slow, 5);
        fetch.awaitArrivals(4);
        dispatch.awaitTurn();

        dispatch.close();

        Arrays.stream(cards).forEach(this::assertReadyAgainWithNoFailure);
        assertThat(pass.join().startFailures()).hasSize(5);
        assertThat(runtime.started()).isEmpty();
        assertThatThrownBy(start(cards[0])::join).hasCauseInstanceOf(Unavailable.class);
    }

    @Test
    void losingTheLeadCancelsLaunchesOnRunnersAndNoLocalOnes() {
        BoardId slow = boardOn("slow");
        CardId remote = readyCard(slow, "remote-a");
        CardId local = readyCard(slow);
        Latch fetch = blockPreparation(local);
        Latch lend = latch();
        runtime.onStart.put(remote, lend::pass);
        CompletableFuture<Launcher.Started> onRunner = startUpTo(lend, remote);
        CompletableFuture<Launcher.Started> here = startUpTo(fetch, local);

        dispatch.changeLead(false, fetch::open);

        assertRefused(onRunner, Refusal.Reason.START_FAILED);
        assertReadyAgainWithNoFailure(remote);
        assertThat(here.join().cardId()).isEqualTo(local);
    }

    @Test
    void aRunThatReachesItsRunnerAsTheLeadIsLostIsLeftToTheNextLeader() {
        CardId card = readyCard(boardOn("slow"), "remote-a");
        Latch placing = latch();
        runtime.onStart.put(card, placing::passUninterruptibly);
        startUpTo(placing, card);

        dispatch.changeLead(false, () -> {});
        await().until(placing::wasInterrupted);
        placing.open();
        dispatch.awaitTurn();

        assertThat(dispatch.workers()).isZero();
        assertThat(runtime.workers)
                .extracting(worker -> worker.ending().isDone())
                .containsExactly(false);
        assertThat(store.card(card).status()).isEqualTo(Status.RUNNING);
    }
}
