package dev.workboard.node.reaction;

import dev.workboard.command.Writer;
import dev.workboard.log.EventLog;
import dev.workboard.log.EventSelection;
import dev.workboard.node.wire.Failure;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.EventMessageHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Something that must happen because of events: an Axon event processor on the log, with a thread of its own. It reads
 * the log itself, so it goes on while the views are stuck.
 *
 * <p>Its handlers are objects with {@code @EventHandler} methods. Beside the event, such a method can take the stream as
 * {@code @SourceId}, and the position as {@code @MetaDataValue(Reaction.POSITION) Long}; Axon would never call a
 * method that took it as a primitive.
 */
public final class Reaction implements AutoCloseable {
    public static final String POSITION = "position";

    private static final Logger LOG = LoggerFactory.getLogger(Reaction.class);

    private final String name;
    private final boolean durable;
    private final EventLog log;
    private final Supplier<Positions> positions;
    private final SimpleEventHandlerInvoker handlers;
    private final LogSource source;
    private @Nullable TrackingEventProcessor processor;

    private Reaction(
            String name,
            boolean durable,
            EventLog log,
            Supplier<Positions> positions,
            Function<Predicate<Class<?>>, EventSelection> selection,
            Object... handlers) {
        this.name = name;
        this.durable = durable;
        this.log = log;
        this.positions = positions;
        this.handlers = SimpleEventHandlerInvoker.builder()
                .eventHandlers(handlers)
                .sequencingPolicy(event -> name)
                .listenerInvocationErrorHandler(this::failed)
                .build();
        source = new LogSource(log, selection.apply(this.handlers::canHandleType));
    }

    /** A reaction of this node to each event from its start on. */
    public static Reaction toEach(String name, EventLog log, Object... handlers) {
        return new Reaction(name, false, log, () -> Positions.atHead(log), EventSelection::each, handlers);
    }

    /** The same for handlers that only need waking: of a burst, they get the latest event of each type. */
    public static Reaction toLatest(String name, EventLog log, Object... handlers) {
        return new Reaction(name, false, log, () -> Positions.atHead(log), EventSelection::latestOfEachType, handlers);
    }

    /**
     * A reaction that misses no event, not even one written while no server ran. It is for the leader to run. Its
     * position is stored under its name after the handlers have returned, so they must do no harm when they run twice.
     */
    public static Reaction durable(String name, EventLog log, Writer writer, Object... handlers) {
        return new Reaction(name, true, log, () -> Positions.stored(name, log, writer), EventSelection::each, handlers);
    }

    public boolean isDurable() {
        return durable;
    }

    /** Starts following the log, unless it does already. */
    public synchronized void start() {
        if (processor == null) {
            processor = TrackingEventProcessor.builder()
                    .name(name)
                    .messageSource(source)
                    .eventHandlerInvoker(handlers)
                    .tokenStore(positions.get())
                    .transactionManager(NoTransactionManager.INSTANCE)
                    .storingTokensAfterProcessing()
                    .trackingEventProcessorConfiguration(
                            TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                                    .andBatchSize(LogSource.POSITIONS_PER_READ)
                                    .andEventAvailabilityTimeout(10, TimeUnit.MINUTES))
                    .build();
            source.open();
            processor.start();
        }
    }

    /** Completes when the handlers have run for all that is committed now, or at once if the reaction is not running. */
    public CompletableFuture<Void> caughtUp() {
        return source.passed(log.committed());
    }

    /** A durable reaction is given the batch again after a growing pause. Any other goes on with the next event. */
    private void failed(Exception failure, EventMessage<?> event, EventMessageHandler handler) throws Exception {
        if (durable && failure instanceof CancellationException) {
            throw failure; // it is being closed
        }
        LOG.warn(
                "The reaction {} failed at position {}{}: {}",
                name,
                event.getMetaData().get(POSITION),
                durable ? ", and will try again" : "",
                Failure.of(failure).message());
        if (durable) {
            throw failure;
        }
    }

    /** Returns when no handler is running any more. The reaction can be started again. */
    @Override
    public synchronized void close() {
        if (processor != null) {
            CompletableFuture<Void> stopped = processor.shutdownAsync();
            source.close();
            stopped.join();
            processor = null;
        }
    }
}
