package dev.workboard.api.link;

import dev.workboard.api.Workboard;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.command.session.SyncSessions;
import dev.workboard.domain.session.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Has the Gateway watch the health of running sessions. It spends model calls on that, so this is opt-in. */
final class Observer implements Follower {
    static final String DIGEST = "session.observer";

    /** A run's last digest comes after its end. */
    private static final Duration LINGER = Duration.ofMinutes(1);

    private final Workboard workboard;
    private final Roster roster;

    /** When each watched session was last seen running. */
    private final Map<String, Long> watched = new HashMap<>();

    private List<String> running = List.of();
    private long rosterVersion;

    Observer(Workboard workboard, Roster roster) {
        this.workboard = workboard;
        this.roster = roster;
    }

    @Override
    public void connected(Connection gateway) {
        watched.clear();
        ask(gateway, "sessions.observer.visibility", Map.of("visible", true));
    }

    @Override
    public void tick(Connection gateway) {
        long now = workboard.clock().millis();
        if (rosterVersion != roster.version()) {
            rosterVersion = roster.version();
            running = roster.unarchived().stream()
                    .filter(Row::hasActiveRun)
                    .map(Row::key)
                    .toList();
        }
        for (String key : running) {
            if (watched.put(key, now) == null) {
                ask(gateway, "sessions.messages.subscribe", Map.of("key", key));
            }
        }
        for (String key : List.copyOf(watched.keySet())) {
            if (now - watched.getOrDefault(key, now) > LINGER.toMillis()) {
                watched.remove(key);
                ask(gateway, "sessions.messages.unsubscribe", Map.of("key", key));
            }
        }
    }

    /** Health is an extra, so a refusal costs only that. */
    private static void ask(Connection gateway, String method, Object params) {
        try {
            gateway.call(method, params);
        } catch (GatewayRefusal e) {
            LoggerFactory.getLogger(Observer.class).warn("The Gateway refused {}: {}", method, e.getMessage());
        }
    }

    @Override
    public void event(Connection gateway, String name, JsonNode payload) {
        String key = payload.path("sessionKey").asString("");
        if (name.equals(DIGEST) && roster.has(key)) {
            Session.Digest digest = new Session.Digest(
                    payload.path("health").asString(""),
                    payload.path("headline").stringValue(null),
                    payload.path("assessment").stringValue(null));
            workboard
                    .writer()
                    .send(new SyncSessions(List.of(SessionFacts.ofDigest(key, Row.known(digest)))), SessionFeed.ACTOR)
                    .join();
        }
    }
}
