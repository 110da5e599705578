package dev.workboard.maintenance;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.log.Checkpoint;
import dev.workboard.log.LogTables;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.sql.Database;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import dev.workboard.sql.SqliteDatabase;
import dev.workboard.sql.StorageException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Takes and restores backups. A backup is one SQLite file with the log, the tables beside it, the settings and the key that signs receipts.
 * The owner token is not in it.
 */
public final class Backups {
    /** {@code lacksKey} says that the backup is from before backups held the signing key, and that the folder has none either. */
    public record Restored(Checkpoint head, boolean lacksKey) {}

    private Backups() {}

    /**
     * Writes a backup and returns the head of the log that it holds. The file appears whole or not at all, and only its
     * user can read it.
     */
    public static Checkpoint take(DirectStore store, Path file) throws IOException {
        if (Files.exists(file)) {
            throw new FileAlreadyExistsException(file.toString());
        }
        Path parent = requireNonNull(file.toAbsolutePath().getParent());
        try (TemporaryFolder scratch =
                new TemporaryFolder(Files.createTempDirectory(parent, ".backup")).closedOnExit()) {
            Path partial = Files.createTempFile(scratch.path(), "backup", null);
            store.log().database().copyTo(partial);
            Checkpoint head;
            try (Sql backup = new SqliteDatabase(partial).connect()) {
                backup.script("CREATE TABLE backup_settings (content BLOB NOT NULL)");
                if (Files.exists(store.folder().settings())) {
                    backup.update(
                            "INSERT INTO backup_settings VALUES (?)",
                            Files.readAllBytes(store.folder().settings()));
                }
                BackedUpKey.put(store.folder(), backup);
                head = new LogTables(backup).head();
            }
            Sqlite.publish(partial, file);
            return head;
        }
    }

    /**
     * Restores a backup into a folder that has no log yet. The backup's hash chain and
     * blobs are checked first; if anything is wrong, the folder stays without a log.
     */
    public static Restored restore(Path file, DataFolder folder, ProgressMeter meter) throws IOException {
        SetupException occupied = new SetupException(
                folder.path() + " already holds a log. Restore into an empty folder, with --data.", null);
        try (DataFolder.Lock owned = folder.tryOwn().orElseThrow(() -> occupied)) {
            if (folder.databaseUrl() == null && Files.exists(folder.log())) {
                throw occupied;
            }
            requireBackup(file);
            TemporaryFolder scratch = new TemporaryFolder(folder.path().resolve(".restoring"));
            scratch.close(); // a restore that was killed has left it behind
            try (TemporaryFolder removed = scratch.closedOnExit()) {
                Path partial =
                        Files.copy(file, Files.createDirectory(scratch.path()).resolve("restoring.sqlite"));
                Database restored = new SqliteDatabase(partial);
                restored.migrate();
                Checkpoint head;
                boolean lacksKey;
                Optional<String> key;
                try (Sql sql = restored.connect()) {
                    head = Verification.chain(new LogTables(sql), null, meter).head();
                    BlobCheck blobs = new BlobCheck();
                    new LogTables(sql).eachRow(0, head.position(), row -> blobs.add(row.position(), row.event()));
                    blobs.finish(sql);
                    Optional<byte[]> settings = sql.first(
                            "SELECT content FROM backup_settings",
                            row -> requireNonNullElse(row.getBytes(1), new byte[0]));
                    if (settings.isPresent() && !Files.exists(folder.settings())) {
                        Files.write(folder.settings(), settings.get());
                    }
                    sql.script("DROP TABLE backup_settings");
                    lacksKey =
                            !BackedUpKey.hasPlaceIn(sql) && folder.signingKey().isEmpty();
                    key = BackedUpKey.takeOutOf(sql);
                }
                folder.database().fillFrom(partial);
                key.ifPresent(pem -> BackedUpKey.restore(pem, folder));
                return new Restored(head, lacksKey);
            }
        }
    }

    private static void requireBackup(Path file) {
        try (Sql sql = Sqlite.foreign(file).connect()) {
            sql.number("SELECT count(*) FROM backup_settings");
        } catch (StorageException e) {
            throw new SetupException(
                    file
                            + (Files.exists(file)
                                    ? " is damaged, or is not a file that 'workboard backup' wrote: " + e.getMessage()
                                    : " does not exist."),
                    e);
        }
    }
}
