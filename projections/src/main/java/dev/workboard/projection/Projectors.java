package dev.workboard.projection;

import dev.workboard.domain.board.Board;
import dev.workboard.domain.card.Card;
import dev.workboard.log.Checkpoint;
import dev.workboard.log.EventLog;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import java.util.ArrayList;
import java.util.List;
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
    private final Sql sql;
    private final EventLog log;
    private final Views.Listener committed;
    private final List<Write> batch = new ArrayList<>();
    private final List<Projector<?>> projectors;
    private Progress stored;
    private Progress reached;

    Projectors(Sql sql, EventLog log, Views.Listener committed) {
        this.sql = sql;
        this.log = log;
        this.committed = committed;
        stored = Progress.read(sql);
        reached = stored;
        projectors = List.of(
                new Projector<>(
                        sql,
                        StateTable.CARDS,
                        List.of(new CardIndexView(sql), new AttachmentView(sql), new NotificationView(sql))),
                new Projector<>(sql, StateTable.BOARDS, List.of()),
                new Projector<>(sql, StateTable.SUBSCRIPTIONS, List.of()));
    }

    @Override
    public @Nullable Object handle(EventMessage<?> message) {
        Write write = (Write) message.getPayload();
        projectors.forEach(projector -> projector.on(write));
        batch.add(write);
        boolean listed = Card.STREAM.owns(write.stream()) || Board.STREAM.owns(write.stream());
        reached = new Progress(reached.position(), listed ? write.callEnd() : reached.cardsRevision());
        return null;
    }

    @Override
    public Transaction startTransaction() {
        sql.update("BEGIN");
        return this;
    }

    @Override
    public void commit() {
        try {
            if (!reached.equals(stored)) {
                projectors.forEach(Projector::flush);
                Checkpoint checkpoint = log.read(tables -> tables.checkpointAt(reached.position()));
                sql.update(
                        "UPDATE progress SET position = ?, hash = ?, cards_revision = ?",
                        reached.position(),
                        checkpoint.hash(),
                        reached.cardsRevision());
            }
            sql.update("COMMIT");
        } catch (RuntimeException e) {
            rollback();
            throw e;
        }
        if (!reached.equals(stored)) {
            stored = reached;
            List<Write> writes = List.copyOf(batch);
            batch.clear();
            committed.projected(stored, writes);
        }
    }

    @Override
    public void rollback() {
        sql.rollback();
        projectors.forEach(Projector::discard);
        batch.clear();
        reached = stored;
    }

    @Override
    public void storeToken(@Nullable TrackingToken token, String processor, int segment) {
        reached = new Progress(LogTail.positionOf(token), reached.cardsRevision());
    }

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
