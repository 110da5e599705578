package dev.workboard.projection;

import dev.workboard.log.Write;
import org.jspecify.annotations.Nullable;

/** Tables that follow the streams of one type. */
interface View<S> {
    /** Is called for each write, with the stream's state before and after it. */
    default void written(Write write, @Nullable S before, @Nullable S after) {}

    /**
     * Is called once in a batch for each stream that was written, with the state that the tables show and the state
     * that they should show.
     */
    default void flush(String id, @Nullable S stored, @Nullable S latest, long position) {}

    /** Is called when the batch's streams have all been flushed, to store what the view has summed up over them. */
    default void storeSums() {}

    /** Is called after a rollback. */
    default void discardSums() {}

    /**
     * Drops the text that {@link #written} has kept of a stream, after a redaction.
     *
     * @return whether the view must now see the stream's writes again
     */
    default boolean forgetText(String id) {
        return false;
    }
}
