package dev.workboard.webhooks;

import static dev.workboard.testkit.CardCommands.claim;
import static dev.workboard.testkit.CardCommands.move;
import static dev.workboard.testkit.CardCommands.titled;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.card.AnswerQuestion;
import dev.workboard.command.card.AskQuestion;
import dev.workboard.command.card.BlockCard;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Status;
import dev.workboard.testkit.TestNode;
import dev.workboard.webhooks.testing.WebhookReceiver;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("both-databases")
class WebhookTest {
    @AutoClose
    private final WebhookReceiver first = new WebhookReceiver();

    @AutoClose
    private final WebhookReceiver second = new WebhookReceiver();

    @TempDir
    Path folder;

    private TestNode node;
    private Webhooks webhooks;

    WebhookTest() throws IOException {}

    @BeforeEach
    void lead() {
        node = new TestNode(folder, Map.of());
        webhooks =
                new Webhooks(node.settings, node.log, node.writer, node.clock, node.cluster, () -> "http://localhost");
        webhooks.lead(true);
    }

    @AfterEach
    void stop() {
        webhooks.lead(false);
        node.close();
    }

    private CardId create(Fields fields) {
        return node.run(new CreateCard(CardPatch.of(fields), List.of())).id();
    }

    private List<Endpoint.Health> health() {
        return webhooks.health().join();
    }

    private boolean firstWaitsLongerThan(Duration time) {
        Long next = health().get(0).nextTryAt();
        return next != null && next > node.clock.millis() + time.toMillis();
    }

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
        node.settings.reload();
    }

    private static void expect(WebhookReceiver receiver, String... news) {
        await().untilAsserted(() -> assertThat(receiver.news()).containsExactly(news));
    }

    @Test
    void aNewEndpointStartsAtTheHeadAndHearsOfACardsLife() {
        create(titled("Before"));
        configure(
                "team",
                endpoint(
                        first,
                        "events",
                        List.of("card.created", "card.question", "card.review", "card.blocked", "card.done")));
        CardId id = create(titled("Zoë 🚀"));
        node.run(claim(id, "alpha"));
        node.run(new AskQuestion(Target.of(id), "Which one?", List.of()));
        node.run(new AnswerQuestion(Target.of(id), "That one.", null));
        node.run(new BlockCard(Target.of(id), "No access."));
        node.run(move(id, Status.REVIEW));
        node.run(move(id, Status.DONE));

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
                .isEqualTo("https://board.example/workboard/default?card=" + id.value());
    }

    @Test
    void anEndpointIsLeftAloneForAsLongAsItAsksAndForGoodOnceItIsGone() {
        first.status = 429;
        first.retryAfter = "3600";
        configure("team", endpoint(first));
        create(titled("Kept"));
        await().until(() -> firstWaitsLongerThan(Duration.ofMinutes(50)));

        first.status = 410;
        node.skewMs.addAndGet(Duration.ofHours(1).toMillis());

        await().until(() -> health().get(0).state().equals("gone"));
        assertThat(health().get(0).nextTryAt()).isNull();
        assertThat(first.triedIds).hasSize(2);
        first.status = 204;
        node.settings.reload();
        expect(first, "card.created Kept");
    }

    @Test
    void anEndpointThatIsDownForAnHourDelaysNoOtherAndThenGetsEverythingInOrder() {
        first.status = 503;
        configure("down", endpoint(first), "up", endpoint(second));
        List<String> news = new ArrayList<>();
        for (int minute = 0; minute < 60; minute += 5) {
            create(titled("At " + minute));
            news.add("card.created At " + minute);
            await().until(() -> firstWaitsLongerThan(Duration.ZERO));
            node.skewMs.addAndGet(Duration.ofMinutes(5).toMillis());
        }
        expect(second, news.toArray(String[]::new));
        assertThat(health()).extracting(Endpoint.Health::state).containsExactly("failing", "ok");
        assertThat(Set.copyOf(first.triedIds)).hasSize(1);

        first.status = 204;
        await().until(() -> node.skewMs.addAndGet(Duration.ofMinutes(5).toMillis()) > 0 && !first.taken.isEmpty());
        expect(first, news.toArray(String[]::new));
    }

    @Test
    void aCardsTextCanMentionAndLinkNobodyInSlack() {
        configure("chat", endpoint(first, "format", "slack", "boardId", "web"));
        create(titled("On another board"));
        create(titled("<!channel> <@U123> <https://evil.example|here> @here").with(Field.BOARD_ID, new BoardId("web")));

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
