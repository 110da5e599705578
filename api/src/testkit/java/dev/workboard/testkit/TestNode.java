package dev.workboard.testkit;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.WriterMonitor;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.projection.Views;
import dev.workboard.query.bus.Queries;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** What every node has: its settings, its log and the views. Its clock is the real one, which a test can put ahead. */
public final class TestNode implements AutoCloseable {
    /** How far the clock is ahead. */
    public final AtomicLong skewMs = new AtomicLong();

    public final InstantSource clock = () -> Instant.now().plusMillis(skewMs.get());
    public final Scheduler scheduler = new Scheduler();
    public final DataFolder folder;
    public final LiveSettings settings;
    public final EventLog log;
    public final Cluster cluster;
    public final Views views;
    public final Queries queries;
    public final Writer writer;

    public TestNode(Path data, Map<String, String> environment) {
        folder = new DataFolder(data, Postgres.ifChosenFor(data));
        settings = new LiveSettings(folder, environment, SettingsReader.read(folder, environment));
        log = EventLog.open(folder.databaseUrl() == null ? TestStore.sqliteAt(folder.log()) : folder.database());
        cluster = new Cluster(log, scheduler);
        views = new Views(folder.views(), log, scheduler);
        queries = new Queries(views, log, clock);
        writer = Writer.start(log, clock, () -> UUID.randomUUID().toString(), WriterMonitor.NONE);
        views.start();
    }

    /** Runs a command as the operator, and waits for its commit. */
    public <R> R run(Command<R> command) {
        return writer.send(command, TestStore.OPERATOR).join();
    }

    @Override
    public void close() {
        cluster.close();
        writer.close();
        views.close();
        queries.close();
        log.close();
        scheduler.close();
    }
}
