package dev.workboard.protocol.session;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.protocol.CatalogFixture;
import dev.workboard.protocol.TestCatalog;
import dev.workboard.protocol.testing.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Tag("both-databases")
class SessionsTest extends CatalogFixture {
    private static final String KEY = "agent:alpha:chat";

    private Reply sessions(String method, Object... params) {
        return catalog.plain("sessions." + method, params);
    }

    private void report(String key, Object... facts) {
        Map<String, Object> entry = map(facts);
        entry.put("key", key);
        catalog.node.skewMs.addAndGet(10);
        catalog.call("sessions.report", "sessions", List.of(entry));
        catalog.node.skewMs.addAndGet(10);
    }

    private String state(String id) {
        JsonNode card = catalog.card(id);
        return card.get("status").asString() + " "
                + card.at("/execution/status").asString("-")
                + (card.get("metadata").has("stale") ? " stale" : "");
    }

    private void restart() {
        long skew = catalog.node.skewMs.get();
        catalog.close();
        catalog = new TestCatalog(folder);
        catalog.node.skewMs.set(skew);
    }

    @Test
    void theRegistryNormalisesKeysMergesFactsAndSurvivesARestart() {
        assertThat(sessions("create", "key", " Chat ", "agentId", "Alpha", "label", "First")
                        .ok()
                        .get("key")
                        .asString())
                .isEqualTo(KEY);
        assertThat(sessions("create", "key", KEY, "agentId", "beta")
                        .json()
                        .at("/error/code")
                        .asString())
                .isEqualTo("INVALID_REQUEST");
        report(KEY, "run", "active", "observerDigest", map("health", "stuck"), "pullRequestsUnavailable", true);
        report(KEY, "observerDigest", null, "pullRequests", List.of());
        report("secret", "kind", "incognito");
        restart();
        JsonNode listed = sessions("list").ok().get("sessions");
        assertThat(listed)
                .singleElement()
                .satisfies(session -> assertThat(((ObjectNode) session)
                                .retain("label", "run", "observerDigest", "pullRequestsUnavailable")
                                .toString())
                        .isEqualTo("{\"label\":\"First\",\"run\":\"active\",\"pullRequestsUnavailable\":false}"));
        assertThat(Stream.of(1, 2)
                        .map(twice -> sessions("delete", "key", KEY)
                                .ok()
                                .get("deleted")
                                .asBoolean()))
                .containsExactly(true, false);
    }

    @Test
    void oneBadEntryRefusesTheWholeReport() {
        for (Map<String, Object> bad : List.of(
                map("label", "no key"),
                map("key", "k", "colour", "red"),
                map("key", "k", "label", 7),
                map("key", "k", "run", "sleeping"),
                map("key", "k", "archived", "yes"),
                map("key", "k", "observerDigest", map("health", "great")),
                map("key", "k", "pullRequests", List.of(map("number", 1))))) {
            assertThat(catalog.rpc(TOKEN, "sessions.report", "sessions", List.of(map("key", "good"), bad))
                            .json()
                            .at("/error/code")
                            .asString())
                    .as("%s", bad)
                    .isEqualTo("workboard_error");
        }
        assertThat(sessions("list").ok().get("count").asInt()).isZero();
    }

    @Test
    void aCardFollowsItsSessionUntilAPersonMovesIt() {
        String id = catalog.create("Linked", "sessionKey", "agent:Alpha:chat");
        report(KEY, "run", "active", "runId", "one");
        assertThat(state(id)).isEqualTo("running running");
        JsonNode running = catalog.card(id);
        report(KEY, "run", "queued");
        report(KEY, "run", "failed", "runId", "another");
        assertThat(catalog.card(id)).as("no news, and news of another run").isEqualTo(running);

        report(KEY, "run", "timeout", "runId", "one");
        assertThat(state(id)).isEqualTo("blocked blocked");
        assertThat(catalog.card(id).get("metadata").has("notifications")).isFalse();
        catalog.call("cards.unblock", "id", id);
        report(KEY, "label", "Old news");
        assertThat(state(id)).isEqualTo("todo blocked");

        report(KEY, "run", "active", "runId", "two");
        report(KEY, "run", "completed");
        assertThat(state(id)).isEqualTo("review review");
        report(KEY, "run", "failed");
        assertThat(state(id)).startsWith("review");
    }

    @Test
    void aCardWithoutASessionMatchesItsWorkersKeyUnderAnyAgent() {
        String id = catalog.create("Unlinked");
        report("agent:beta:subagent:workboard-default-" + id, "run", "active");
        assertThat(state(id)).isEqualTo("running running");
    }
}
