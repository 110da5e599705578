package dev.workboard.openclaw;

import dev.workboard.command.Writer;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.command.session.SyncSessions;
import dev.workboard.concurrent.Backoff;
import dev.workboard.domain.Text;
import dev.workboard.domain.session.Session;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Copies the pull requests of the most recently active sessions into the registry. The Gateway looks them up each
 * minute for as long as a session is subscribed, so a session whose look-up failed is unsubscribed until its retry is
 * due.
 */
final class PullRequestFeed implements LinkTask {
    static final String CHANGED = "controlUi.sessionPullRequests.changed";
    private static final Backoff RETRY = new Backoff(Duration.ofMinutes(1), Duration.ofMinutes(15));
    private static final int MOST_KEYS = 200;

    /** How many of the subscriptions go to older sessions in turn, until each has been looked up once. */
    private static final int FOR_OLDER = 50;

    private record Failing(int times, long retryAt) {}

    private final InstantSource clock;
    private final Writer writer;
    private final GatewaySessionCache sessions;
    private final Map<String, Failing> failing = new HashMap<>();
    private final Set<String> loaded = new HashSet<>();
    private Set<String> subscribed = Set.of();
    private long sessionsVersion;
    private long lookAgainAt;

    PullRequestFeed(InstantSource clock, Writer writer, GatewaySessionCache sessions) {
        this.clock = clock;
        this.writer = writer;
        this.sessions = sessions;
    }

    @Override
    public void connected(GatewayConnection gateway) {
        subscribed = Set.of();
        lookAgainAt = 0;
    }

    @Override
    public void tick(GatewayConnection gateway) {
        long now = clock.millis();
        if (sessionsVersion == sessions.version() && now < lookAgainAt) {
            return;
        }
        sessionsVersion = sessions.version();
        loaded.removeIf(key -> !sessions.has(key));
        failing.keySet().removeIf(key -> !sessions.has(key));
        lookAgainAt = failing.values().stream()
                .mapToLong(Failing::retryAt)
                .filter(at -> at > now)
                .min()
                .orElse(Long.MAX_VALUE);
        List<String> due = sessions.unarchived().stream()
                .map(GatewaySession::key)
                .filter(key -> failing.getOrDefault(key, new Failing(0, now)).retryAt <= now)
                .toList();
        Set<String> wanted = Stream.of(
                        due.stream().limit(MOST_KEYS - FOR_OLDER),
                        due.stream().filter(key -> !loaded.contains(key)),
                        due.stream())
                .flatMap(keys -> keys)
                .distinct()
                .limit(MOST_KEYS)
                .collect(Collectors.toSet());
        if (!wanted.equals(subscribed)) {
            subscribed = wanted;
            try {
                gateway.call("controlUi.sessionPullRequests.subscribe", Map.of("sessionKeys", wanted));
            } catch (GatewayRefusal e) {
                report(wanted.stream().map(key -> failed(key, false)).toList());
            }
        }
    }

    @Override
    public void event(GatewayConnection gateway, String name, JsonNode payload) {
        if (name.equals(CHANGED)) {
            report(payload.path("sessions").properties().stream()
                    .filter(session -> subscribed.contains(session.getKey()) && sessions.has(session.getKey()))
                    .map(session -> facts(session.getKey(), session.getValue()))
                    .toList());
        }
    }

    private SessionFacts facts(String key, JsonNode found) {
        boolean limited = found.path("rateLimited").asBoolean(false);
        if (limited || !found.path("status").asString("").equals("ready")) {
            return failed(key, limited);
        }
        failing.remove(key);
        loaded.add(key);
        return SessionFacts.ofPullRequests(
                key,
                found.path("pullRequests")
                        .valueStream()
                        .flatMap(PullRequestFeed::read)
                        .toList(),
                false);
    }

    private static Stream<Session.PullRequest> read(JsonNode entry) {
        return Arrays.stream(Session.PullRequest.State.values())
                .filter(state -> Text.word(state).equals(entry.path("state").asString("")))
                .map(state -> new Session.PullRequest(
                        entry.path("number").asLong(0),
                        state,
                        entry.path("url").stringValue(null),
                        entry.path("title").stringValue(null)));
    }

    private SessionFacts failed(String key, boolean limited) {
        int times = failing.getOrDefault(key, new Failing(0, 0)).times + 1;
        failing.put(key, new Failing(times, clock.millis() + RETRY.after(times).toMillis()));
        return SessionFacts.ofPullRequests(key, null, limited);
    }

    private void report(List<SessionFacts> facts) {
        lookAgainAt = 0;
        writer.send(new SyncSessions(facts), SessionFeed.ACTOR).join();
    }
}
