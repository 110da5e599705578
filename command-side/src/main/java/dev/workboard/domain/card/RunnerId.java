package dev.workboard.domain.card;

import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/**
 * Tells one runner from the others that share its key, through all its restarts.
 *
 * @param key the name of its key
 * @param id the one in its data folder. A runner of an earlier release has none.
 */
public record RunnerId(
        @Retained String key, @Retained @Nullable String id) {
    /** A runner stays the same when it gets a new key. One without an id may be any runner of its key. */
    public boolean mayBe(RunnerId other) {
        return (id == null || other.id == null) ? key.equals(other.key) : id.equals(other.id);
    }
}
