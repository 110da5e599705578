package dev.workboard.sql;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A database could not be read or written. The message says why, in a line that can be shown to a user. */
public class StorageException extends RuntimeException {
    public StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The file's content is wrong, so that trying again will not help. */
    public static final class Corrupt extends StorageException {
        public Corrupt(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    /** Whether the connection ended, which leaves open what became of its last statement. */
    public boolean connectionLost() {
        return getCause() instanceof SQLException cause
                && String.valueOf(cause.getSQLState()).matches("(08|57P).*");
    }

    static StorageException of(SQLException cause) {
        String message = String.valueOf(cause.getMessage()).replaceAll("\\s+", " ");
        return Sqlite.meansCorrupt(cause) ? new Corrupt(message, cause) : new StorageException(message, cause);
    }
}
