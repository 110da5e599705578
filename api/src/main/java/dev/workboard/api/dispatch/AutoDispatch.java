package dev.workboard.api.dispatch;

import dev.workboard.api.Workboard;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.RecordEvent.LinksRemoved;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import dev.workboard.log.Write;
import dev.workboard.projection.StateTable;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Runs a pass on each board that dispatches itself, whenever a write may have let a card start. */
final class AutoDispatch {
    private final Workboard workboard;
    private final Executor launching;
    private final Consumer<Board> pass;
    private final AtomicBoolean queued = new AtomicBoolean();
    private volatile List<Board> boards = List.of();

    AutoDispatch(Workboard workboard, Executor launching, Consumer<Board> pass) {
        this.workboard = workboard;
        this.launching = launching;
        this.pass = pass;
    }

    void start() {
        workboard.views().listen((progress, writes) -> {
            if (writes.stream().anyMatch(write -> Board.STREAM.owns(write.stream()))) {
                readBoards();
            }
            if (writes.stream().anyMatch(AutoDispatch::mayLetACardStart)) {
                queuePass();
            }
        });
        readBoards();
    }

    static boolean mayLetACardStart(Write write) {
        return write.events().stream()
                .anyMatch(event -> !(event instanceof ClaimRenewed || event instanceof RecordEvent)
                        || event instanceof LinksRemoved);
    }

    private synchronized void readBoards() {
        boards = workboard.queries().askAsIs(views -> StateTable.BOARDS.all(views.sql())).stream()
                .filter(board -> board.autoDispatch().isPresent())
                .toList();
    }

    void queuePass() {
        if (!boards.isEmpty() && !queued.getAndSet(true)) {
            launching.execute(() -> {
                queued.set(false);
                boards.forEach(pass);
            });
        }
    }
}
