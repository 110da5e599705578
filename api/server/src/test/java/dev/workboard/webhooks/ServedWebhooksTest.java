package dev.workboard.webhooks;

import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import dev.workboard.webhooks.testing.WebhookReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Webhooks as a server starts them, and its methods for them. */
@Tag("both-databases")
class ServedWebhooksTest extends ServerTest {
    @AutoClose
    private final WebhookReceiver first = new WebhookReceiver();

    ServedWebhooksTest() throws IOException {}

    private static Map<String, Object> endpoint(WebhookReceiver receiver, Object... more) {
        Map<String, Object> settings = map(more);
        settings.putAll(map("url", receiver.url(), "secret", WebhookReceiver.SECRET));
        return settings;
    }

    private void configure(Object... endpoints) {
        JsonMapper.shared()
                .writeValue(
                        folder.resolve("workboard.yaml"),
                        map("publicUrl", "https://board.example/", "webhooks", map(endpoints)));
        server.call("settings.reload");
    }

    private static void expect(WebhookReceiver receiver, String... news) {
        await().untilAsserted(() -> assertThat(receiver.news()).containsExactly(news));
    }

    @Test
    void aRestartWithNewViewsSendsWhatWasOwedAndNothingAgain() throws IOException {
        configure("team", endpoint(first));
        server.create("Sent");
        expect(first, "card.created Sent");
        first.status = 500;
        server.create("Owed");
        await().until(() ->
                server.call("status").at("/webhooks/0/state").asString("").equals("failing"));
        server.close();
        first.status = 204;
        Files.delete(folder.resolve("views.sqlite"));

        server = new TestServer(folder);
        expect(first, "card.created Sent", "card.created Owed");
    }

    @Test
    void aSampleFollowsNoRedirect() {
        configure("team", endpoint(first));
        assertThat(server.call("webhooks.test", "name", "team").get("delivered").asBoolean())
                .isTrue();

        first.status = 307;
        assertThat(server.call("webhooks.test", "name", "team").get("error").asString())
                .contains("307");
        assertThat(first.taken).hasSize(1);
    }
}
