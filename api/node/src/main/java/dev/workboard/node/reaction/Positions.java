package dev.workboard.node.reaction;

import dev.workboard.command.Writer;
import dev.workboard.command.reaction.AdvanceProcessor;
import dev.workboard.domain.Actor;
import dev.workboard.log.EventLog;
import dev.workboard.table.SideTables;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.jspecify.annotations.Nullable;

/** The token store of one reaction. It keeps the position in memory, and for a durable reaction in the log's database too. */
final class Positions implements TokenStore {
    private final LongSupplier start;
    private final LongConsumer keep;
    private long position = -1;

    private Positions(LongSupplier start, LongConsumer keep) {
        this.start = start;
        this.keep = keep;
    }

    static Positions atHead(EventLog log) {
        long head = log.committed();
        return new Positions(() -> head, position -> {});
    }

    /**
     * A reaction that has never run on this log begins at its head, so that it does not act on all of history. The
     * stored position is read on the processor's thread, which tries again while the database is away.
     */
    static Positions stored(String name, EventLog log, Writer writer) {
        long head = log.committed();
        return new Positions(
                () -> SideTables.read(log, tables -> tables.processorPositions().find(name))
                        .orElseGet(() -> advance(writer, name, head)),
                position -> advance(writer, name, position));
    }

    private static long advance(Writer writer, String name, long position) {
        return writer.send(new AdvanceProcessor(name, position), Actor.system(name))
                .join();
    }

    @Override
    public synchronized void storeToken(@Nullable TrackingToken token, String processor, int segment) {
        long reached = token == null ? 0 : token.position().orElseThrow();
        if (reached > position) {
            keep.accept(reached);
            position = reached;
        }
    }

    @Override
    public synchronized TrackingToken fetchToken(String processor, int segment) {
        if (position < 0) {
            position = start.getAsLong();
        }
        return new GlobalSequenceTrackingToken(position);
    }

    /** The cluster's lead decides which node runs a durable reaction, so there is no claim to release. */
    @Override
    public void releaseClaim(String processor, int segment) {}

    @Override
    public int[] fetchSegments(String processor) {
        return new int[] {0};
    }
}
