package dev.workboard.node.cluster;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntBiFunction;

/** Events that no write causes, for every connection that may read, on all nodes. Where no server runs, nobody hears them. */
public final class Announcer {
    public static final String BOARD_CHANGED = "board.changed";
    public static final String BOARD_COMMAND = "board.command";
    public static final String CHAT_CHANGED = "chat.changed";

    private record Announcement(String name, Map<String, Object> payload) {}

    private final Topic<Announcement, Integer> events;
    private volatile ToIntBiFunction<String, Object> listeners = (event, payload) -> 0;

    public Announcer(Cluster cluster) {
        events = cluster.topic(
                "event",
                Announcement.class,
                Integer.class,
                event -> CompletableFuture.completedFuture(announceHere(event.name, event.payload)));
    }

    public void sendThrough(ToIntBiFunction<String, Object> connections) {
        listeners = connections;
    }

    /** Tells only the connections to this node, and returns how many there are. */
    public int announceHere(String event, Object payload) {
        return listeners.applyAsInt(event, payload);
    }

    /** Tells the connections to all nodes, and answers with how many there are. */
    public CompletableFuture<Integer> announce(String event, Map<String, Object> payload) {
        return events.askAll(new Announcement(event, payload))
                .thenApply(counts -> counts.stream().mapToInt(Integer::intValue).sum());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a page that misses it catches up with the next
    public void chatChanged(String sessionKey) {
        announce(CHAT_CHANGED, Map.of("sessionKey", sessionKey));
    }
}
