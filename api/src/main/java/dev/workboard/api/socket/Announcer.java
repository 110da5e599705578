package dev.workboard.api.socket;

import java.util.Map;
import java.util.function.ToIntBiFunction;

/** Events for every connection that may read. Where no server runs, nobody hears them. */
public final class Announcer {
    public static final String BOARD_CHANGED = "board.changed";
    public static final String BOARD_COMMAND = "board.command";
    public static final String CHAT_CHANGED = "chat.changed";

    private volatile ToIntBiFunction<String, Object> listeners = (event, payload) -> 0;

    void sendThrough(ToIntBiFunction<String, Object> connections) {
        listeners = connections;
    }

    /** Returns how many got it. */
    public int announce(String event, Object payload) {
        return listeners.applyAsInt(event, payload);
    }

    public void chatChanged(String sessionKey) {
        announce(CHAT_CHANGED, Map.of("sessionKey", sessionKey));
    }
}
