package dev.workboard.api;

import dev.workboard.api.cluster.Cluster;
import dev.workboard.api.cluster.Topic;
import dev.workboard.api.config.DataFolder;
import dev.workboard.api.config.Settings;
import dev.workboard.api.config.SetupException;
import dev.workboard.api.wire.Failure;
import dev.workboard.command.Writer;
import dev.workboard.command.WriterMonitor;
import dev.workboard.log.EventLog;
import dev.workboard.projection.Progress;
import dev.workboard.projection.Views;
import dev.workboard.query.bus.Queries;
import java.time.InstantSource;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** A Workboard over one data folder, with no web server: what both the server and the CLI run their calls on. */
public final class Workboard implements AutoCloseable {
    private static final int WORTH_REPORTING = 1000;

    private final DataFolder folder;
    private final Settings settings;
    private final InstantSource clock;
    private final EventLog log;
    private final Views views;
    private final Queries queries;
    private final Writer writer;
    private final Cluster cluster;
    private final Topic<String, Boolean> scrubs;

    /** The caller must own the folder; see {@link DataFolder#tryOwn()}. */
    public Workboard(DataFolder folder, Settings settings, InstantSource clock, WriterMonitor monitor) {
        this.folder = folder;
        this.settings = settings;
        this.clock = clock;
        log = EventLog.open(folder.database());
        cluster = new Cluster(log);
        views = new Views(folder.views(), log);
        queries = new Queries(views, log, clock);
        writer = Writer.start(log, clock, () -> UUID.randomUUID().toString(), monitor);
        scrubs = cluster.topic(
                "scrub",
                String.class,
                Boolean.class,
                none -> views.current().thenApplyAsync(projected -> {
                    views.scrub();
                    return true;
                }));
        views.start();
    }

    /** Waits until the views show the whole log, and reports twice a second while that takes time. */
    public void catchUp(Consumer<String> report) {
        CompletableFuture<Progress> current = views.current();
        while (true) {
            try {
                current.get(500, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException slow) {
                if (views.lag() > WORTH_REPORTING) {
                    report.accept(String.format(
                            Locale.ROOT,
                            "Building the views: %,d of %,d events",
                            views.progress().position(),
                            log.committed()));
                }
            } catch (ExecutionException | InterruptedException e) {
                throw new SetupException(Failure.of(e).message(), e);
            }
        }
    }

    /** Leaves no trace of what was redacted in the log's tables, or in the views of any node that runs. */
    public CompletableFuture<?> scrub() {
        return CompletableFuture.runAsync(writer::scrub).thenCompose(scrubbed -> scrubs.askAll(""));
    }

    public Cluster cluster() {
        return cluster;
    }

    public DataFolder folder() {
        return folder;
    }

    public Settings settings() {
        return settings;
    }

    public InstantSource clock() {
        return clock;
    }

    public EventLog log() {
        return log;
    }

    public Views views() {
        return views;
    }

    public Queries queries() {
        return queries;
    }

    public Writer writer() {
        return writer;
    }

    @Override
    public void close() {
        cluster.close();
        writer.close();
        views.close();
        queries.close();
        log.close();
    }
}
