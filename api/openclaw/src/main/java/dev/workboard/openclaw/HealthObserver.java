package dev.workboard.openclaw;

import dev.workboard.command.Writer;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.command.session.SyncSessions;
import dev.workboard.domain.session.Session;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Has the Gateway watch the health of running sessions. It spends model calls on that, so this is opt-in. */
final class HealthObserver implements LinkTask {
    static final String DIGEST = "session.observer";

    /** How long a session is still watched after its run has ended, since the last digest arrives after the end. */
    private static final Duration LINGER = Duration.ofMinutes(1);

    private final InstantSource clock;
    private final Writer writer;
    private final GatewaySessionCache sessions;

    /** When each watched session was last seen running. */
    private final Map<String, Long> watched = new HashMap<>();

    private List<String> running = List.of();
    private long sessionsVersion;

    HealthObserver(InstantSource clock, Writer writer, GatewaySessionCache sessions) {
        this.clock = clock;
        this.writer = writer;
        this.sessions = sessions;
    }

    @Override
    public void connected(GatewayConnection gateway) {
        watched.clear();
        ask(gateway, "sessions.observer.visibility", Map.of("visible", true));
    }

    @Override
    public void tick(GatewayConnection gateway) {
        long now = clock.millis();
        if (sessionsVersion != sessions.version()) {
            sessionsVersion = sessions.version();
            running = sessions.unarchived().stream()
                    .filter(GatewaySession::hasActiveRun)
                    .map(GatewaySession::key)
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

    /** Calls the Gateway and only logs a refusal, since the link works without health reports. */
    private static void ask(GatewayConnection gateway, String method, Object params) {
        try {
            gateway.call(method, params);
        } catch (GatewayRefusal e) {
            LoggerFactory.getLogger(HealthObserver.class).warn("The Gateway refused {}: {}", method, e.getMessage());
        }
    }

    @Override
    public void event(GatewayConnection gateway, String name, JsonNode payload) {
        String key = payload.path("sessionKey").asString("");
        if (name.equals(DIGEST) && sessions.has(key)) {
            Session.Digest digest = new Session.Digest(
                    payload.path("health").asString(""),
                    payload.path("headline").stringValue(null),
                    payload.path("assessment").stringValue(null));
            writer.send(
                            new SyncSessions(List.of(SessionFacts.ofDigest(key, GatewaySession.known(digest)))),
                            SessionFeed.ACTOR)
                    .join();
        }
    }
}
