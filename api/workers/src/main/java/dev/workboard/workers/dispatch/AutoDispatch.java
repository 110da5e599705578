package dev.workboard.workers.dispatch;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.agent.AgentEvent;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.RecordEvent.LinksRemoved;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import dev.workboard.query.board.ListAutomaticBoards;
import dev.workboard.query.bus.Queries;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.axonframework.eventhandling.EventHandler;

/** Runs a pass on each board that dispatches itself, whenever an event may have let a card start. */
public final class AutoDispatch {
    private final Queries queries;
    private final Executor launching;
    private final Consumer<Board> pass;
    private final AtomicBoolean queued = new AtomicBoolean();
    private final AtomicBoolean boardsChanged = new AtomicBoolean(true);
    private volatile List<Board> boards = List.of();
    private volatile boolean started;

    AutoDispatch(Queries queries, Executor launching, Consumer<Board> pass) {
        this.queries = queries;
        this.launching = launching;
        this.pass = pass;
    }

    /**
     * Lets passes run. None does before this is called, so that a server first settles the runs that its predecessor
     * left.
     */
    void start() {
        started = true;
    }

    @EventHandler
    void on(BoardEvent event) {
        boardsChanged.set(true);
        queuePass();
    }

    @EventHandler
    void on(AgentEvent event) {
        queuePass();
    }

    @EventHandler
    void on(CardEvent event) {
        if (mayLetACardStart(event)) {
            queuePass();
        }
    }

    /**
     * Whether an event may have removed what kept a card from starting. Heartbeats, comments and other records cannot,
     * apart from the removal of a link.
     */
    static boolean mayLetACardStart(DomainEvent event) {
        return !(event instanceof ClaimRenewed || event instanceof RecordEvent) || event instanceof LinksRemoved;
    }

    void queuePass() {
        if (started && (boardsChanged.get() || !boards.isEmpty()) && !queued.getAndSet(true)) {
            launching.execute(() -> {
                queued.set(false);
                rereadChangedBoards();
                boards.forEach(pass);
            });
        }
    }

    /**
     * Reloads the list of boards that dispatch themselves, if a board has changed. If the views cannot answer now, the
     * next pass asks again.
     */
    private void rereadChangedBoards() {
        if (boardsChanged.getAndSet(false)) {
            boards = queries.ask(new ListAutomaticBoards())
                    .exceptionally(unavailable -> {
                        boardsChanged.set(true);
                        return List.of();
                    })
                    .join();
        }
    }
}
