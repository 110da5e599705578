package dev.workboard.node.cluster;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntBiFunction;

/**
 * Sends clients the WebSocket events that are not in the log, such as "this chat has changed". They go to every
 * connection with read scope. In a process that is no server, there are no connections to send them to.
 */
public final class Broadcaster {
    public static final String BOARD_CHANGED = "board.changed";
    public static final String BOARD_COMMAND = "board.command";
    public static final String CHAT_CHANGED = "chat.changed";
    public static final String REDACTED = "workboard.redacted";

    private record Announcement(String name, Map<String, Object> payload) {}

    private final Topic<Announcement, Integer> events;
    private volatile ToIntBiFunction<String, Object> listeners = (event, payload) -> 0;

    public Broadcaster(Cluster cluster) {
        events = cluster.topic(
                "event",
                Announcement.class,
                Integer.class,
                event -> CompletableFuture.completedFuture(announceHere(event.name, event.payload)));
    }

    /** Sets the function that sends an event to this node's connections and counts them. */
    public void sendThrough(ToIntBiFunction<String, Object> connections) {
        listeners = connections;
    }

    /** Sends an event to the connections of this node only, and returns how many were sent it. */
    public int announceHere(String event, Object payload) {
        return listeners.applyAsInt(event, payload);
    }

    /** Sends an event to the connections of all nodes, and completes with how many were sent it. */
    public CompletableFuture<Integer> announce(String event, Map<String, Object> payload) {
        return events.askAll(new Announcement(event, payload))
                .thenApply(counts -> counts.stream().mapToInt(Integer::intValue).sum());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a page that misses it catches up with the next
    public void chatChanged(String sessionKey) {
        announce(CHAT_CHANGED, Map.of("sessionKey", sessionKey));
    }
}
