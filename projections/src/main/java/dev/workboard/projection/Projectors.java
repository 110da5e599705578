package dev.workboard.projection;

import dev.workboard.domain.Footprint;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.log.Checkpoint;
import dev.workboard.log.EventLog;
import dev.workboard.log.RecentWrites;
import dev.workboard.log.UnreadableEvent;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.axonframework.common.transaction.Transaction;
import org.axonframework.common.transaction.TransactionManager;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.EventMessageHandler;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.jspecify.annotations.Nullable;

/** Hands the processor's batches to the projectors. A batch and the position that it reaches are one transaction. */
final class Projectors implements EventMessageHandler, TransactionManager, Transaction, TokenStore {
    private static final long CACHED_CARD_BYTES = Math.min(64L << 20, Footprint.heapShare(16));
    private static final long CACHED_OTHER_BYTES = 2L << 20;

    private final Sql sql;
    private final EventLog log;
    private final BatchListener committed;

    private final List<Projector<?>> projectors;
    private final Semaphore turn = new Semaphore(1, true);
    private final Map<String, Long> latestWriteByActor = new HashMap<>();
    private boolean inTransaction;
    private Progress stored;
    private Progress reached;

    /** The position of the last write that was projected. It lies before {@link #reached} in the middle of a call. */
    private long projected;

    Projectors(Sql sql, EventLog log, BatchListener committed) {
        this.sql = sql;
        this.log = log;
        this.committed = committed;
        stored = Progress.read(sql);
        reached = stored;
        projected = stored.position();
        projectors = List.of(
                new Projector<>(
                        sql,
                        StateTable.CARDS,
                        List.of(
                                new CardIndexView(sql),
                                new AttachmentIndexView(sql),
                                new NotificationView(sql),
                                new SearchView(sql),
                                new FlowView(sql),
                                new EarlierCommentsView(sql),
                                new DeletedCardsView(sql),
                                new RunHistoryView(sql),
                                new ChangeIndexView(sql),
                                new ForgeIndexView(sql),
                                new WaitingView(sql),
                                new ResultsView(sql)),
                        CACHED_CARD_BYTES),
                new Projector<>(sql, StateTable.LEDGERS, List.of(new UsageView(sql)), CACHED_OTHER_BYTES),
                new Projector<>(sql, StateTable.AGENTS, List.of(), CACHED_OTHER_BYTES),
                new Projector<>(sql, StateTable.SCHEDULES, List.of(), CACHED_OTHER_BYTES),
                new Projector<>(sql, StateTable.REPOSITORIES, List.of(), CACHED_OTHER_BYTES),
                new Projector<>(sql, StateTable.BOARDS, List.of(), CACHED_OTHER_BYTES),
                new Projector<>(sql, StateTable.DASHBOARDS, List.of(), CACHED_OTHER_BYTES),
                new Projector<>(sql, StateTable.SUBSCRIPTIONS, List.of(), CACHED_OTHER_BYTES));
    }

    @Override
    public @Nullable Object handle(EventMessage<?> message) {
        if (message.getPayload() instanceof RecentWrites.Recent recent) {
            project(recent.write(), recent.fold());
        } else {
            project((Write) message.getPayload());
        }
        return null;
    }

    void project(Write write) {
        project(write, null);
    }

    private void project(Write write, RecentWrites.@Nullable Fold fold) {
        for (Projector<?> projector : projectors) {
            projector.on(write, fold);
        }
        if (write.events().get(0) instanceof EventRedacted redacted) {
            projectors.forEach(projector -> projector.refold(redacted.stream(), write.position(), log));
        }
        latestWriteByActor.put(write.actor().id(), write.position());
        projected = write.position();
        committed.saw(write);
        reached = reached.after(write);
    }

    Progress stored() {
        return stored;
    }

    /** A call that is too large for one page of the log is read to its end here, so that no reader sees half of it. */
    private void finishCall() {
        while (projected < reached.position()) {
            List<Write> more =
                    log.read(tables -> tables.writesAfter(projected, (int) (reached.position() - projected)));
            if (more.isEmpty()) {
                throw new UnreadableEvent(projected + 1, "its call has no end.", null);
            }
            more.forEach(this::project);
        }
    }

    private void store() {
        finishCall();
        projectors.forEach(Projector::flush);
        latestWriteByActor.forEach(
                (actor, position) -> sql.update("INSERT OR REPLACE INTO actors VALUES (?, ?)", actor, position));
        latestWriteByActor.clear();
        Checkpoint checkpoint = log.read(tables -> tables.checkpointAt(reached.position()));
        sql.update(
                "UPDATE progress SET position = ?, hash = ?, cards_revision = ?, boards_revision = ?",
                reached.position(),
                checkpoint.hash(),
                reached.cardsRevision(),
                reached.boardsRevision());
    }

    /**
     * Answers a query when the views cannot be written, as on a full disk. It waits for the present batch, projects the
     * rest of the log in a transaction, runs the query and rolls back. The answer is empty if the rest is more than one
     * batch.
     */
    <T> Optional<T> preview(Function<Sql, T> query) {
        turn.acquireUninterruptibly();
        try {
            sql.script("PRAGMA cache_spill = OFF; BEGIN");
            Projectors ahead = new Projectors(sql, log, progress -> {});
            long head = log.committed();
            log.read(tables -> tables.writesAfter(ahead.stored.position(), LogTail.BATCH_EVENTS))
                    .forEach(ahead::project);
            ahead.store();
            return ahead.reached.position() < head ? Optional.empty() : Optional.of(query.apply(sql));
        } finally {
            sql.rollback();
            turn.release();
            sql.script("PRAGMA cache_spill = ON");
        }
    }

    /** Rewrites the file so that no redacted text is left in it. Batches wait meanwhile. */
    void scrub() {
        turn.acquireUninterruptibly();
        try {
            transact(() -> {
                new SearchIndex(sql).rebuild();
                return true;
            });
            Sqlite.scrub(sql);
        } finally {
            turn.release();
        }
    }

    /** Takes some waiting text into the search index between two batches, and returns whether more is left. */
    boolean advanceSearchIndex() {
        turn.acquireUninterruptibly();
        try {
            return transact(new SearchIndex(sql)::advance);
        } finally {
            turn.release();
        }
    }

    private boolean transact(BooleanSupplier work) {
        try {
            sql.update("BEGIN");
            boolean result = work.getAsBoolean();
            sql.update("COMMIT");
            return result;
        } catch (RuntimeException e) {
            sql.rollback();
            throw e;
        }
    }

    private void endTurn() {
        if (inTransaction) {
            inTransaction = false;
            turn.release();
        }
    }

    @Override
    public Transaction startTransaction() {
        if (!inTransaction) {
            turn.acquireUninterruptibly();
            inTransaction = true;
        }
        sql.update("BEGIN");
        return this;
    }

    @Override
    public void commit() {
        try {
            if (!reached.equals(stored)) {
                store();
            }
            sql.update("COMMIT");
            endTurn();
        } catch (RuntimeException e) {
            rollback();
            throw e;
        }
        if (!reached.equals(stored)) {
            stored = reached;
            committed.projected(stored);
        }
    }

    @Override
    public void rollback() {
        if (inTransaction) {
            sql.rollback();
        }
        endTurn();
        projectors.forEach(Projector::discard);
        latestWriteByActor.clear();
        reached = stored;
        projected = stored.position();
    }

    /** Does nothing, because {@link #commit} stores the position that the batch has reached. */
    @Override
    public void storeToken(@Nullable TrackingToken token, String processor, int segment) {}

    @Override
    public TrackingToken fetchToken(String processor, int segment) {
        return new GlobalSequenceTrackingToken(stored.position());
    }

    /** One process owns the file, so there is no claim to release. */
    @Override
    public void releaseClaim(String processor, int segment) {}

    @Override
    public int[] fetchSegments(String processor) {
        return new int[] {0};
    }
}
