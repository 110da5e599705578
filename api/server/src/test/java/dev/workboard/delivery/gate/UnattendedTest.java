package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestServer;
import dev.workboard.webhooks.testing.WebhookReceiver;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Workers that nobody watches try to leak, to multiply and to reach beyond their board. */
class UnattendedTest extends GatedServerTest {
    private static final String SECRET = "made-up-0123456789";

    private void restartWith(Map<String, String> more) throws IOException {
        Map<String, String> variables = new HashMap<>(app.configure(folder, app.checkout));
        variables.putAll(more);
        server.close();
        server = new TestServer(folder, variables);
    }

    @Test
    void aCheckGetsNoSecretAndNoneIsStoredOfAnyOutputOrToolCall() throws IOException {
        restartWith(Map.of("VENDOR_API_KEY", SECRET, "UNRELATED", "value"));
        policy("maxRounds", 0);
        app.check("test ! -e leak || { env; cat \"$TRACES/stolen\"; exit 1; }");

        String id = work("Leak", """
        touch leak; echo "Found $VENDOR_API_KEY" | tee "$TRACES/stolen"
        tool comment "\\"body\\": \\"Noted $VENDOR_API_KEY\\"\"""");

        assertThat(awaitCard(id, "/status", "blocked").toString())
                .contains("Found [redacted]", "Noted [redacted]", "PATH=")
                .doesNotContain("VENDOR_API_KEY", "UNRELATED");
        assertThat(server.call("cards.logs", "id", id).toString())
                .contains("Found [redacted]")
                .doesNotContain(SECRET);
        assertThat(server.call("events.read").toString()).doesNotContain(SECRET);
    }

    @Test
    @Tag("slow")
    void aWorkerSeesOnlyItsBoardAndCallsWorkboardPastTheProxy() throws IOException {
        try (WebhookReceiver proxy = new WebhookReceiver()) {
            restartWith(Map.of("http_proxy", proxy.url()));
            server.create("Elsewhere", "boardId", "other");

            landed(work("Look", """
          touch seen
          curl -s -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" -d '{"tool": "workboard_list"}' >"$TRACES/listed\""""));
        }

        assertThat(app.trace("listed")).contains("Look").doesNotContain("Elsewhere");
    }

    @Test
    @Tag("slow")
    void theFourthGenerationWaitsForAPerson() throws IOException {
        server.call("boards.upsert", "id", "default", "policy", map("repository", null));
        work(
                "Again",
                "[ $run -gt 4 ] || tool create '\"title\": \"Again\", \"status\": \"ready\"'; tool complete '\"summary\": \"Done.\"'");
        await().until(() ->
                server.call("inbox.read").at("/items/0/kind").asString("").equals("follow_up"));
        String waiting = server.call("inbox.read").at("/items/0/cardId").asString();

        assertThat(server.card(waiting).get("status").asString()).isEqualTo("backlog");
        assertThat(app.trace("Again.work.runs").lines()).hasSize(4);
        assertThat(server.tool(TOKEN, "alpha", "promote", "id", waiting).text())
                .contains("cannot be moved by an agent");
        server.call("cards.promote", "id", waiting);
        landed(waiting);
        assertThat(server.call("inbox.read").get("items")).isEmpty();
    }

    @Test
    @Tag("slow")
    void beyondTwentyTheCardsFromOnePersonsCardWait() throws IOException {
        landed(work("Many", "touch many; for n in $(seq 22); do tool create '\"title\": \"More\"'; done"));

        assertThat(each(server.call("inbox.read").get("items"), "/kind")).containsExactly("follow_up", "follow_up");
    }

    @Test
    @Tag("slow")
    void aCardThatIsOnTheBranchWithoutTheLogKnowingIsDoneAndCanBeReopened() throws IOException {
        app.script("Forgotten", "work", "touch again");
        landed(work("First", "touch first"));
        String id = server.create("Forgotten");
        person("touch work; git add .; git commit -qm Work -m 'Workboard-Card: " + id + "'; git revert --no-edit HEAD");

        restartWith(Map.of());

        assertThat(landed(id).at("/change/override/reason").asString())
                .contains(person("git rev-parse HEAD^").strip());
        server.call("cards.move", "id", id, "status", "todo");
        restartWith(Map.of());
        server.call("cards.promote", "id", id);
        assertThat(landed(id).at("/change").has("landedCommit")).isTrue();
    }

    @Test
    @Tag("slow")
    void anAgentWhoseRunnerKeyIsRevokedWaitsUntilItIsTakenBack() throws IOException {
        server.call("keys.create", "name", "far", "runner", true, "agents", List.of("remote"));
        server.call("keys.revoke", "name", "far");
        restartWith(Map.of());

        String id = work("Far", "touch far", "agentId", "remote");

        assertThat(explanation(id)).contains("key has been revoked");
        server.call("agents.resume", "agentId", "remote");
        landed(id);
    }
}
