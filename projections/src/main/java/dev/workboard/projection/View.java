package dev.workboard.projection;

import dev.workboard.log.Write;
import org.jspecify.annotations.Nullable;

/** Tables that follow the streams of one type. */
interface View<S> {
    /** Sees each write. */
    default void written(Write write, @Nullable S before, @Nullable S after) {}

    /** Sees each stream once in a batch, however often it was written: as the tables have it, and as they should. */
    default void flush(String id, @Nullable S stored, @Nullable S latest, long position) {}

    /**
     * Drops the text that {@link #written} has kept of a stream, after a redaction.
     *
     * @return whether the view must now see the stream's writes again
     */
    default boolean forgetText(String id) {
        return false;
    }
}
