package dev.workboard.workers.dispatch;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.testkit.CardCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkspaceCleanerTest extends DispatchFixture {
    @Test
    void aFolderThatFailsOrHangsKeepsNoOtherFromBeingTidied() {
        List<CardId> cards =
                Stream.generate(() -> store.create("Left over")).limit(8).toList();
        workspaces.leftovers.addAll(cards);
        workspaces.onTidy.put(cards.get(0), latch()::passUninterruptibly);
        cards.subList(1, 6)
                .forEach(card -> workspaces.onTidy.put(card, () -> {
                    throw new UncheckedIOException(new IOException("read-only"));
                }));

        dispatch.startTimers();

        await().untilAsserted(
                        () -> assertThat(workspaces.tidied).containsExactlyInAnyOrderElementsOf(cards.subList(6, 8)));
    }

    @Test
    void aFolderThatIsBeingPreparedIsTidiedOnlyAfterItsRun() {
        CardId card = readyCard(BoardId.DEFAULT);
        CardId other = store.create("Left over");
        workspaces.leftovers.addAll(List.of(card, other));
        Latch preparing = blockPreparation(card);
        CompletableFuture<Launcher.Started> answer = startUpTo(preparing, card);

        dispatch.startTimers();
        await().until(() -> workspaces.tidied.contains(other));
        preparing.open();
        answer.join();
        assertThat(workspaces.tidied).containsExactly(other);

        runtime.exit(card);
        await().until(() -> workspaces.tidied.contains(card));
    }

    @Test
    void aSlowTidyHoldsOnlyTheNextPreparationOfItsOwnCard() {
        CardId card = readyCard(BoardId.DEFAULT);
        Latch tidying = latch();
        workspaces.onTidy.put(card, tidying::passUninterruptibly);
        start(card).join();
        dispatch.stop(OPERATOR, card).join();
        tidying.awaitArrivals(1);

        store.run(CardCommands.move(card, Status.READY));
        CompletableFuture<Launcher.Started> again = start(card);
        CardId other = readyCard(BoardId.DEFAULT);
        start(other).join();
        assertThat(workspaces.prepared).containsExactly(card, other);

        tidying.open();
        again.join();
        assertThat(workspaces.prepared).containsExactly(card, other, card);
    }
}
