package dev.workboard.domain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who caused an event.
 *
 * @param key the name of the credential that was used, if any was
 * @param boards what the credential is limited to, or null. The log keeps this with the key, not with each event.
 * @param card the id of the card whose worker it is, if its key was lent for a run. The log does not keep this.
 */
public record Actor(
        Type type,
        String id,
        @Nullable String key,
        @Nullable List<String> boards,
        @Nullable String card) {
    public Actor(Type type, String id, @Nullable String key) {
        this(type, id, key, null, null);
    }

    public BoardAccess boardAccess() {
        return new BoardAccess(boards);
    }

    /** Returns the same actor for steps that the server takes in its name, once it has been allowed to ask for them. */
    public Actor unlimited() {
        return new Actor(type, id, key, null, card);
    }

    public enum Type {
        OPERATOR,
        AGENT,
        SYSTEM
    }

    public static Actor system(String id) {
        return new Actor(Type.SYSTEM, id, null);
    }
}
