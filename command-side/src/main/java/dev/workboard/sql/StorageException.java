package dev.workboard.sql;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A database could not be read or written. The message says why, in a line that can be shown to a user. */
public class StorageException extends RuntimeException {
    public StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    StorageException(SQLException cause) {
        super(cause.getMessage(), cause);
    }
}
