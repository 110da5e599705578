package dev.workboard.projection;

import dev.workboard.log.EventLog;
import dev.workboard.sql.ReaderPool;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.axonframework.eventhandling.EventTrackerStatus;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;

/** One open views file, and the Axon processor that fills it. */
final class Projection implements AutoCloseable {
    final ReaderPool readers;
    final LimitedViews limited;
    final Projectors projectors;
    final TrackingEventProcessor processor;
    private final Sql writing;

    Projection(Path file, EventLog log, LogTail tail, BatchListener projected, Consumer<Throwable> failed) {
        Sqlite sqlite = ViewsFile.prepare(file, log);
        writing = sqlite.connect();
        Sqlite.tuneForWriting(writing);
        readers = new ReaderPool(sqlite);
        limited = new LimitedViews(sqlite);
        projectors = new Projectors(writing, log, projected);
        processor = TrackingEventProcessor.builder()
                .name("views")
                .messageSource(tail)
                .eventHandlerInvoker(SimpleEventHandlerInvoker.builder()
                        .eventHandlers(projectors)
                        .sequencingPolicy(event -> "log")
                        .listenerInvocationErrorHandler(PropagatingErrorHandler.INSTANCE)
                        .build())
                .tokenStore(projectors)
                .transactionManager(projectors)
                .trackingEventProcessorConfiguration(TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                        .andBatchSize(2 * LogTail.BATCH_EVENTS)
                        .andEventTrackerStatusChangeListener(statuses -> statuses.values().stream()
                                .filter(EventTrackerStatus::isErrorState)
                                .forEach(status -> failed.accept(status.getError()))))
                .build();
    }

    /** The processor must have stopped. */
    @Override
    public void close() {
        readers.close();
        limited.close();
        writing.close();
    }
}
