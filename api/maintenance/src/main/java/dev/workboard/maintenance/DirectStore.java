package dev.workboard.maintenance;

import dev.workboard.command.Writer;
import dev.workboard.command.WriterMonitor;
import dev.workboard.command.importing.Import;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.log.EventLog;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.LocalUser;
import dev.workboard.node.ViewsCatchUp;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.projection.Progress;
import dev.workboard.projection.Views;
import dev.workboard.sql.ReaderPool;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import dev.workboard.sql.StorageException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** A data folder's log, opened directly, whether or not a server has it open too. */
public final class DirectStore implements AutoCloseable {
    private static final Duration CATCH_UP_TIMEOUT = Duration.ofSeconds(60);

    private final DataFolder folder;
    private final EventLog log;

    /** Opens the folder's log, and creates it if there is none. */
    public DirectStore(DataFolder folder) {
        this.folder = folder;
        log = EventLog.open(folder.database());
    }

    /**
     * Opens the folder's log, and fails if there is none, so that a mistyped folder is not taken for an empty store.
     */
    public static DirectStore existing(DataFolder folder) {
        if (folder.databaseUrl() == null
                ? !Files.exists(folder.log())
                : !folder.database().exists()) {
            throw new SetupException(
                    folder.databaseUrl() == null
                            ? "There is no log in " + folder.path() + ". Name the data folder with --data."
                            : "There is no log " + folder.database() + ".",
                    null);
        }
        return new DirectStore(folder);
    }

    EventLog log() {
        return log;
    }

    DataFolder folder() {
        return folder;
    }

    /**
     * Runs an import on a writer of its own. A server on the same log waits with its writes meanwhile, and then catches
     * up.
     */
    public Import.Summary add(Import command) {
        try (Writer writer = Writer.start(
                log, InstantSource.system(), () -> UUID.randomUUID().toString(), WriterMonitor.NONE)) {
            return writer.send(command, LocalUser.actor()).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Import.DryRun dryRun) {
                return dryRun.summary();
            }
            throw e;
        }
    }

    /** Returns when the views file shows all that is committed now: by projecting it here, or by waiting for whoever has the folder open. */
    public void catchUp(ProgressMeter meter) {
        log.poll();
        long deadline = System.nanoTime() + CATCH_UP_TIMEOUT.toNanos();
        for (long shown = viewsPosition(); ; shown = viewsPosition()) {
            Optional<DataFolder.Lock> owned = folder.tryOwn();
            if (owned.isPresent()) {
                try (DataFolder.Lock lock = owned.get();
                        Scheduler scheduler = new Scheduler();
                        Views views = new Views(folder.views(), log, scheduler)) {
                    views.start();
                    ViewsCatchUp.awaitCounting(views, (done, total) -> meter.at("Building the views", done, total));
                    return;
                }
            }
            if (shown >= log.committed() && shown >= 0) {
                return;
            }
            if (System.nanoTime() > deadline) {
                throw new SetupException(
                        "The server's views have not caught up with the log. Try again when it is ready.", null);
            }
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    private long viewsPosition() {
        try {
            return Files.exists(folder.views())
                    ? readViews(sql -> Progress.read(sql).position())
                    : -1;
        } catch (StorageException beingRebuilt) {
            return -1;
        }
    }

    <T> T readViews(Function<Sql, T> query) {
        try (ReaderPool readers = new ReaderPool(Sqlite.rebuildable(folder.views()))) {
            return readers.read(query);
        }
    }

    @Override
    public void close() {
        log.close();
    }
}
