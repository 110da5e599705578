package dev.workboard.forge;

import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestRepository;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A server whose default board lands through pull requests on a forge, with scripts for its workers and a person's checkout. */
abstract class ForgeFixture {
    @TempDir
    Path folder;

    TestForge forge;
    Wire wire;
    TestRepository app;
    TestServer server;
    private Map<String, String> environment;

    abstract TestForge newForge() throws IOException;

    @BeforeEach
    void start() throws IOException {
        forge = newForge();
        wire = new Wire(forge.api());
        app = new TestRepository(folder);
        app.git.run("remote", "add", "origin", forge.adminsGitUrl());
        app.git.run("push", "--quiet", "origin", "main");
        forge.protect(1);
        writeSettings();
        server = new TestServer(folder.resolve("data"), environment);
        policy("repository", "app");
        // An audit counts from the commit at which the server first saw the branch.
        server.call("repositories.audit", "repository", "app");
    }

    @AfterEach
    void stop() {
        server.close();
        wire.close();
    }

    private void writeSettings(Object... more) throws IOException {
        Map<String, Object> settings = new HashMap<>(
                map("kind", forge.kind(), "api", wire.url(), "repository", forge.ownerAndName(), "pollSeconds", 1));
        settings.putAll(map(more));
        environment = new HashMap<>(
                app.configure(folder.resolve("data"), app.checkout, "url", forge.gitUrl(), "forge", settings));
        environment.put("WORKBOARD_REPOSITORIES_APP_FORGE_TOKEN", forge.token("bot"));
        environment.put("COPY_OF_IT", forge.token("bot"));
    }

    void configure(Object... forgeSettings) throws IOException {
        writeSettings(forgeSettings);
        server.call("settings.reload");
    }

    void restart() {
        server.close();
        wire.cut = false;
        server = new TestServer(folder.resolve("data"), environment);
    }

    void policy(Object... fields) {
        server.call(
                "boards.upsert", "id", "default", "orchestration", map("autoDispatch", true), "policy", map(fields));
    }

    String work(String title, String script) throws IOException {
        app.script(title, "work", script);
        return server.create(title, "status", "ready");
    }

    /** Runs a script in the person's checkout, and returns what it printed. */
    String person(String script) throws IOException {
        return app.git.run("-c", "alias.script=!set -e; git fetch -q origin; " + script, "script");
    }

    /** Waits for something, and meanwhile gives a server whose wire was cut a successor, which knows only the log. */
    void eventually(ThrowingRunnable assertion) {
        await().untilAsserted(() -> {
            while (wire.cut) {
                restart();
            }
            assertion.run();
        });
    }

    JsonNode awaitCard(String id, String pointer, String value) {
        eventually(() -> assertThat(server.card(id).at(pointer).asString(""))
                .as(() -> String.valueOf(server.card(id).get("change")))
                .contains(value));
        return server.card(id);
    }

    /** Returns the number of a card's pull request, once a round of it waits for something. */
    long waitsFor(String id, int round, String what) {
        awaitCard(id, "/change/round", Integer.toString(round));
        eventually(() -> {
            JsonNode change = server.card(id).get("change");
            assertThat(change.at("/pullRequest/waitsFor").asString(""))
                    .as(change::toString)
                    .contains(what);
        });
        return server.card(id).at("/change/pullRequest/number").asLong();
    }

    JsonNode receiptOf(String id) {
        awaitCard(id, "/status", "done");
        String payload =
                server.call("receipts.get", "id", id).at("/receipt/payload").asString();
        return JsonMapper.shared().readTree(Base64.getDecoder().decode(payload));
    }

    String onlyCard() {
        eventually(() -> assertThat(server.call("cards.list").get("cards")).hasSize(1));
        return server.call("cards.list").at("/cards/0/id").asString();
    }
}
