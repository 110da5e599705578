package dev.workboard.delivery.gate;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestRepository;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A server whose default board lands on a real checkout, with scripts for its workers. */
abstract class GatedServerTest extends ServerTest {
    @TempDir
    Path outside;

    TestRepository app;

    @BeforeEach
    void useRepository() throws IOException {
        app = new TestRepository(outside);
        server.close();
        server = new TestServer(folder, app.configure(folder, app.checkout));
        policy("repository", "app");
    }

    void policy(Object... fields) {
        server.call(
                "boards.upsert", "id", "default", "orchestration", map("autoDispatch", true), "policy", map(fields));
    }

    /** Runs a script in the person's checkout, and returns what it printed. */
    String person(String script) throws IOException {
        return app.git.run("-c", "alias.script=!set -e; " + script, "script");
    }

    void configure(Object... repositorySettings) throws IOException {
        app.configure(folder, app.checkout, repositorySettings);
        server.call("settings.reload");
    }

    Path worktreeOf(String id) {
        return folder.resolve("work/change-" + id);
    }

    List<String> returnCauses(String id) {
        return each(server.card(id).at("/change/returns"), "/cause");
    }

    String work(String title, String script, Object... more) throws IOException {
        app.script(title, "work", script);
        return server.create(
                title,
                Stream.concat(Stream.of("status", "ready"), Stream.of(more)).toArray());
    }

    JsonNode awaitCard(String id, String pointer, String value) {
        await().untilAsserted(() -> assertThat(server.card(id).at(pointer).asString(""))
                .as(() -> server.card(id).toString())
                .contains(value));
        return server.card(id);
    }

    JsonNode landed(String id) {
        return awaitCard(id, "/status", "done");
    }

    JsonNode inReview(String id) {
        return awaitCard(id, "/change/state", "in_review");
    }

    String explanation(String id) {
        return server.call("cards.explain", "id", id).toString();
    }
}
