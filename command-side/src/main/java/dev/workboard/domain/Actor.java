package dev.workboard.domain;

import org.jspecify.annotations.Nullable;

/**
 * Who caused an event.
 *
 * @param key the name of the credential that was used, if any was
 */
public record Actor(Type type, String id, @Nullable String key) {
    public enum Type {
        OPERATOR,
        AGENT,
        SYSTEM
    }

    public static Actor system(String id) {
        return new Actor(Type.SYSTEM, id, null);
    }
}
