package dev.workboard.projection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.domain.card.Status;
import dev.workboard.log.Checkpoint;
import dev.workboard.log.EventLog;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import dev.workboard.sql.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Opens the views file, or starts it afresh if it is damaged, outdated or made from another log. */
public final class ViewsFile {
    /** Raise this when a projector or a state's shape changes while the schema does not. */
    private static final int PROJECTORS_VERSION = 6;

    private static final String SCHEMA = schema();
    private static final int VERSION = SCHEMA.hashCode() + PROJECTORS_VERSION;

    private ViewsFile() {}

    static Sqlite prepare(Path file, EventLog log) {
        Sqlite sqlite = Sqlite.rebuildable(file);
        if (!Files.exists(file) || !usable(sqlite, log)) {
            delete(file);
            try (Sql sql = sqlite.connect()) {
                sql.update("BEGIN");
                sql.script(SCHEMA + "PRAGMA user_version = " + VERSION);
                sql.update("INSERT INTO progress VALUES (0, ?, 0, 0)", Checkpoint.START.hash());
                sql.update("COMMIT");
            }
        }
        return sqlite;
    }

    /** Whether this version of the projectors made the file. */
    public static boolean isCurrent(Sql views) {
        return views.number("PRAGMA user_version") == VERSION;
    }

    private static boolean usable(Sqlite sqlite, EventLog log) {
        Optional<Checkpoint> reached;
        try (Sql sql = sqlite.connect()) {
            reached = !isCurrent(sql)
                    ? Optional.empty()
                    : sql.first(
                            "SELECT position, hash FROM progress",
                            row -> new Checkpoint(row.getLong(1), row.getString(2)));
        } catch (StorageException damaged) {
            return false;
        }
        return reached.filter(
                        checkpoint -> checkpoint.equals(log.read(tables -> tables.checkpointAt(checkpoint.position()))))
                .isPresent();
    }

    public static void delete(Path file) {
        try {
            for (String suffix : List.of("-wal", "-shm", "")) {
                Files.deleteIfExists(file.resolveSibling(file.getFileName() + suffix));
            }
        } catch (IOException e) {
            throw new StorageException("The views file " + file + " could not be replaced: " + e, e);
        }
    }

    private static String schema() {
        String schema = resource("views.sql");
        for (Status status : Status.values()) {
            schema = schema.replace("${" + status + "}", Integer.toString(status.code()));
        }
        return schema;
    }

    static String resource(String name) {
        try (InputStream resource = requireNonNull(ViewsFile.class.getResourceAsStream(name))) {
            return new String(resource.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
