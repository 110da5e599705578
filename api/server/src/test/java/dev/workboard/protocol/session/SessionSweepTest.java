package dev.workboard.protocol.session;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A server that starts looks over the sessions and their cards. */
@Tag("both-databases")
class SessionSweepTest extends ServerTest {
    private static final String KEY = "agent:alpha:chat";

    private void report(String key, Object... facts) {
        Map<String, Object> entry = map(facts);
        entry.put("key", key);
        server.skewMs.addAndGet(10);
        server.call("sessions.report", "sessions", List.of(entry));
        server.skewMs.addAndGet(10);
    }

    private String state(String id) {
        JsonNode card = server.card(id);
        return card.get("status").asString() + " "
                + card.at("/execution/status").asString("-")
                + (card.get("metadata").has("stale") ? " stale" : "");
    }

    private void restart() {
        long skew = server.skewMs.get();
        server.close();
        server = new TestServer(folder);
        server.skewMs.set(skew);
    }

    @Test
    void theSweepFindsLateLinksAndSilentSessions() {
        report(
                KEY,
                "run",
                "active",
                "lastActivityAt",
                System.currentTimeMillis() - Duration.ofMinutes(31).toMillis());
        String id = server.create("Linked late", "sessionKey", KEY);
        restart();
        await().until(() -> state(id).equals("running running stale"));
        assertThat(each(server.call("notifications.events").get("events"), "/kind"))
                .containsExactly("stale");
        report(KEY, "lastActivityAt", System.currentTimeMillis());
        assertThat(state(id)).isEqualTo("running running");
    }
}
