package dev.workboard.workers.dispatch;

import dev.workboard.command.guard.Guards;
import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.agent.AgentEvent;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.RecordEvent.LinksRemoved;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import dev.workboard.log.EventLog;
import dev.workboard.query.board.ListAutomaticBoards;
import dev.workboard.query.bus.Queries;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.axonframework.eventhandling.EventHandler;

/** Runs a pass on each board that dispatches itself, whenever an event may have let a card start. */
public final class AutoDispatch {
    static final Actor ACTOR = Actor.system("auto-dispatch");

    /**
     * The most cards that one automatic pass claims, so that other boards and callers get their turn. The events of a
     * claim cause another pass, which goes on with the rest.
     */
    private static final int MOST_STARTS = 8;

    interface Passes {
        DispatchPass create(Requester caller, BoardId board, long maxStarts);
    }

    private final EventLog log;
    private final Queries queries;
    private final DispatchQueue thread;
    private final Passes passes;
    private final AtomicBoolean queued = new AtomicBoolean();
    private final AtomicBoolean boardsChanged = new AtomicBoolean(true);
    private volatile List<Board> boards = List.of();
    private volatile boolean hasWaitingCards;
    private volatile BooleanSupplier enabled = () -> false;

    AutoDispatch(EventLog log, Queries queries, DispatchQueue thread, Passes passes) {
        this.log = log;
        this.queries = queries;
        this.thread = thread;
        this.passes = passes;
    }

    /**
     * Lets passes run while this node leads. None does before this is called, so that a server first settles the runs
     * that its predecessor left.
     */
    void start(BooleanSupplier leads) {
        enabled = leads;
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
        if (enabled.getAsBoolean() && (boardsChanged.get() || !boards.isEmpty()) && !queued.getAndSet(true)) {
            thread.execute(() -> {
                queued.set(false);
                rereadChangedBoards();
                boards.forEach(board -> thread.execute(() -> pass(board)));
                thread.execute(() -> hasWaitingCards = anyReady());
            });
        }
    }

    private boolean anyReady() {
        return log.readSql(sql ->
                boards.stream().anyMatch(board -> new Guards(sql).cards().countReady(board.id(), 1) > 0));
    }

    /** Whether a card was still ready after the last passes. What holds it may end with no event, as an agent's cool-down does. */
    boolean hasWaitingCards() {
        return hasWaitingCards || boardsChanged.get();
    }

    private void pass(Board board) {
        if (enabled.getAsBoolean() && !thread.isClosing()) {
            passes.create(new Requester(ACTOR, board.autoDispatch().orElseThrow()), board.id(), MOST_STARTS)
                    .run();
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
