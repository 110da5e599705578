package dev.workboard.webhooks;

import static dev.workboard.server.testing.TestServer.TOKEN;
import static dev.workboard.server.testing.TestServer.each;
import static dev.workboard.server.testing.TestServer.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import dev.workboard.server.testing.WebhookReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("both-databases")
class WebhookTest extends ServerTest {
    @AutoClose
    private final WebhookReceiver first = new WebhookReceiver();

    @AutoClose
    private final WebhookReceiver second = new WebhookReceiver();

    WebhookTest() throws IOException {}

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
    void aNewEndpointStartsAtTheHeadAndHearsOfACardsLife() {
        server.create("Before");
        configure(
                "team",
                endpoint(
                        first,
                        "events",
                        List.of("card.created", "card.question", "card.review", "card.blocked", "card.done")));
        String id = server.create("Zoë 🚀");
        server.tool(TOKEN, "alpha", "claim", "id", id).ok();
        server.tool(TOKEN, "alpha", "ask", "id", id, "question", "Which one?").ok();
        server.call("cards.answer", "id", id, "answer", "That one.");
        server.call("cards.block", "id", id, "reason", "No access.");
        server.call("cards.move", "id", id, "status", "review");
        server.call("cards.move", "id", id, "status", "done");

        expect(
                first,
                "card.created Zoë 🚀",
                "card.question Zoë 🚀",
                "card.blocked Zoë 🚀",
                "card.review Zoë 🚀",
                "card.done Zoë 🚀");
        assertThat(first.taken.get(1).at("/data/question").asString()).isEqualTo("Which one?");
        assertThat(first.taken.get(2).at("/data/reason").asString()).isEqualTo("No access.");
        assertThat(first.taken.get(0).at("/data/url").asString())
                .isEqualTo("https://board.example/workboard/default?card=" + id);
    }

    @Test
    void anEndpointIsLeftAloneForAsLongAsItAsksAndForGoodOnceItIsGone() {
        first.status = 429;
        first.retryAfter = "3600";
        configure("team", endpoint(first));
        server.create("Kept");
        await().until(() -> server.call("status").at("/webhooks/0/nextTryAt").asLong(0)
                > server.now() + Duration.ofMinutes(50).toMillis());

        first.status = 410;
        server.skewMs.addAndGet(Duration.ofHours(1).toMillis());

        await().until(() ->
                server.call("status").at("/webhooks/0/state").asString().equals("gone"));
        assertThat(server.call("status").at("/webhooks/0").has("nextTryAt")).isFalse();
        assertThat(first.triedIds).hasSize(2);
        first.status = 204;
        server.call("settings.reload");
        expect(first, "card.created Kept");
    }

    @Test
    void anEndpointThatIsDownForAnHourDelaysNoOtherAndThenGetsEverythingInOrder() {
        first.status = 503;
        configure("down", endpoint(first), "up", endpoint(second));
        List<String> news = new ArrayList<>();
        for (int minute = 0; minute < 60; minute += 5) {
            server.create("At " + minute);
            news.add("card.created At " + minute);
            await().until(() ->
                    server.call("status").at("/webhooks/0/nextTryAt").asLong(0) > server.now());
            server.skewMs.addAndGet(Duration.ofMinutes(5).toMillis());
        }
        expect(second, news.toArray(String[]::new));
        assertThat(each(server.call("status").get("webhooks"), "/state")).containsExactly("failing", "ok");
        assertThat(Set.copyOf(first.triedIds)).hasSize(1);

        first.status = 204;
        await().until(() -> server.skewMs.addAndGet(Duration.ofMinutes(5).toMillis()) > 0 && !first.taken.isEmpty());
        expect(first, news.toArray(String[]::new));
    }

    @Test
    void aRestartWithNewViewsSendsWhatWasOwedAndNothingAgain() throws IOException {
        configure("team", endpoint(first));
        server.create("Sent");
        expect(first, "card.created Sent");
        first.status = 500;
        server.create("Owed");
        await().until(() -> first.triedIds.size() > 1);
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

    @Test
    void aCardsTextCanMentionAndLinkNobodyInSlack() {
        configure("chat", endpoint(first, "format", "slack", "boardId", "web"));
        server.create("On another board");
        server.create("<!channel> <@U123> <https://evil.example|here> @here", "boardId", "web");

        await().until(() -> !first.taken.isEmpty());
        JsonNode message = first.taken.get(0);
        assertThat(message.at("/blocks/0/text/type").asString()).isEqualTo("plain_text");
        assertThat(message.get("mrkdwn").asBoolean()).isFalse();
        assertThat(message.toString())
                .contains("&lt;!channel&gt;")
                .containsOnlyOnce("<")
                .contains("<https://board.example/");
    }
}
