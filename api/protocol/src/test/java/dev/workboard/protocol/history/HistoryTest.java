package dev.workboard.protocol.history;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.CatalogFixture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class HistoryTest extends CatalogFixture {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private List<String> found(String text, Object... filters) {
        return each(
                catalog.call(
                                "cards.search",
                                Stream.concat(Stream.of("text", text), Arrays.stream(filters))
                                        .toArray())
                        .get("cards"),
                "/title");
    }

    @Test
    void aDeletedCardsHistoryPagesThroughEveryEventWithItsActorAndNoSecret() {
        String id = catalog.create("Old title");
        String token = catalog.tool(TOKEN, "alpha", "claim", "id", id)
                .ok()
                .at("/token")
                .asString();
        catalog.call(
                "cards.update",
                "id",
                id,
                "title",
                "New title",
                "metadata",
                map("claim", map("expiresAt", Long.MAX_VALUE / 4096)));
        IntStream.range(0, 60).forEach(i -> catalog.call("cards.heartbeat", "id", id));
        catalog.call("cards.delete", "id", id);

        List<JsonNode> events = new ArrayList<>();
        for (JsonNode page = null; page == null || page.get("hasMore").asBoolean(); ) {
            page = catalog.call("cards.history", "id", id, "limit", 7, "changes", true, "afterPosition", events.size());
            page.get("events").forEach(events::add);
        }
        assertThat(events)
                .extracting(event -> event.get("position").asInt())
                .isEqualTo(IntStream.rangeClosed(1, 66).boxed().toList());
        assertThat(events.get(1).get("actor").toString())
                .isEqualTo("{\"type\":\"agent\",\"id\":\"alpha\",\"key\":\"owner\"}");
        assertThat(events.get(4).at("/changes/0").toString())
                .isEqualTo("{\"field\":\"title\",\"from\":\"Old title\",\"to\":\"New title\"}");
        assertThat(events + catalog.call("events.read", "limit", 100).toString())
                .contains("CardClaimed", "ClaimAmended")
                .doesNotContain(token, "sha256", "salt");

        assertThat(catalog.call("cards.get", "id", id, "atPosition", 2)
                        .at("/card/status")
                        .asString())
                .as("the end of its call")
                .isEqualTo("running");
        catalog.rpc(TOKEN, "cards.get", "id", id).refused(Reason.CARD_NOT_FOUND).naming("deleted");
        catalog.rpc(TOKEN, "cards.get", "id", id, "atPosition", 0)
                .refused(Reason.CARD_NOT_FOUND)
                .naming("position 1");
        catalog.rpc(TOKEN, "cards.get", "id", id, "atPosition", 999)
                .refused(Reason.POSITION_NOT_FOUND)
                .naming("66");
    }

    @Test
    void aPatchIsFoundWholeAsCardEditedAndInPartsUnderTheTypesOfItsOwn() {
        String id = catalog.create("A", "boardId", "ops");
        catalog.call("cards.update", "id", id, "title", "B", "agentId", "alpha", "boardId", "web");
        catalog.call("cards.reassign", "id", id, "agentId", "beta");
        catalog.call("cards.update", "id", id, "scheduledAt", 5, "metadata", map("archivedAt", 7));
        catalog.call("cards.archive", "id", id, "archived", false);
        Function<JsonNode, List<String>> lines = page -> page.get("events")
                .valueStream()
                .map(event ->
                        (event.get("position") + " " + event.get("type") + " " + event.get("data")).replace("\"", ""))
                .toList();

        String[] edits = {
            "4 CardEdited {fields:{title:B,agentId:alpha,boardId:web}}",
            "5 CardEdited {fields:{agentId:beta}}",
            "8 CardEdited {fields:{archivedAt:7,scheduledAt:5}}"
        };
        assertThat(lines.apply(catalog.call("events.read", "types", "CardEdited")))
                .containsExactly(edits);
        assertThat(lines.apply(catalog.call("events.read", "types", "CardEdited", "boardId", "ops")))
                .containsExactly(edits[0]);
        JsonNode history = catalog.call("cards.history", "id", id);
        assertThat(lines.apply(history)).hasSize(9).containsSubsequence(edits).endsWith("9 CardRestored {}");
        assertThat(history.at("/events/4/storedType").asString()).isEqualTo("CardAssigned");
        assertThat(lines.apply(catalog.call(
                        "events.read", "types", "CardAssigned,CardScheduled,CardMovedToBoard,CardArchived")))
                .containsExactly(
                        "2 CardAssigned {agentId:alpha}",
                        "3 CardMovedToBoard {from:ops,to:web}",
                        "5 CardAssigned {agentId:beta}",
                        "7 CardScheduled {scheduledAt:5}",
                        "8 CardArchived {archivedAt:7}");
    }

    @Test
    void flowCountsColumnsFinishesAndCycleTimesByDay() {
        catalog.node.skewMs.set(DAY + 3_600_000 - System.currentTimeMillis() % DAY); // one o'clock tomorrow
        long start = System.currentTimeMillis() + catalog.node.skewMs.get();
        List<String> ids = IntStream.range(0, 3)
                .mapToObj(i -> catalog.create("Card", "status", "running", "startedAt", start - i * 1000L))
                .toList();
        catalog.create("Elsewhere", "boardId", "ops");
        catalog.node.skewMs.addAndGet(2 * DAY);
        ids.subList(0, 2)
                .forEach(
                        id -> catalog.call("cards.update", "id", id, "status", "done", "completedAt", start + 2 * DAY));
        JsonNode days = catalog.call("cards.flow", "boardId", "default").get("days");
        assertThat(days)
                .extracting(day -> day.get("byStatus") + " " + day.get("finished"))
                .containsExactly("{\"running\":3} 0", "{\"running\":3} 0", "{\"running\":1,\"done\":2} 2");
        assertThat(List.of(
                        days.at("/2/cycleTimeMs/p50").asLong(),
                        days.at("/2/cycleTimeMs/p95").asLong()))
                .containsExactly(2 * DAY, 2 * DAY + 1000);
        assertThat(catalog.call("cards.flow", "from", start + DAY, "to", start + DAY)
                        .at("/days/0/byStatus")
                        .toString())
                .isEqualTo("{\"todo\":1,\"running\":3}");
    }

    @Test
    void searchFindsWordsInAnyScriptAndTakesAnyTextAsAQuery() {
        String id = catalog.create("Crème brûlée", "notes", "Straße ΟΔΟΣ ＡＰＩ-key", "labels", "dessert");
        catalog.create("修复登录页面的错误", "notes", "ログイン画面 로그인을 เข้าสู่ระบบ लॉगिन समस्या 🚀 Ошибка");
        IntStream.range(0, 120).forEach(i -> catalog.call("cards.comment", "id", id, "body", "remark" + i));
        for (String query : List.of(
                "creme", "BRÛLÉE strasse", "οδος", "api-key", "dessert remark0", "brul*", "\"creme\"", "(creme")) {
            assertThat(found(query)).as(query).containsExactly("Crème brûlée");
        }
        for (String query : List.of("登录", "ログイン", "로그인", "ระบบ", "लॉगिन", "🚀", "ошибка")) {
            assertThat(found(query)).as(query).containsExactly("修复登录页面的错误");
        }
        for (String query : List.of(
                "crem",
                "录登",
                "creme OR 登录",
                "*",
                "\"",
                "NEAR(a b)",
                "words:creme",
                "' --",
                "\0",
                "a ".repeat(999)
                        + IntStream.range(0, 400).mapToObj(i -> "w" + i).collect(joining(" ")))) {
            assertThat(found(query)).as(query).isEmpty();
        }
        catalog.call("cards.update", "id", id, "title", "Flan");
        assertThat(found("creme")).isEmpty();
        assertThat(found("", "label", "dessert")).containsExactly("Flan");
        String cursor =
                catalog.call("cards.search", "limit", 1).get("nextCursor").asString();
        assertThat(catalog.call("cards.search", "limit", 1, "cursor", cursor).toString())
                .contains("修复")
                .doesNotContain("nextCursor");
    }

    @Test
    void wordsThatManyCardsShareAreFoundByTheSameRules() {
        IntStream.range(0, 30)
                .forEach(i -> catalog.create(
                        "Card " + i,
                        "notes",
                        i % 2 == 0 ? "Crème API-key" : "cremes key api",
                        "labels",
                        i < 20 ? "early" : "late"));

        assertThat(found("creme", "limit", 2)).containsExactly("Card 0", "Card 2");
        assertThat(found("crem*", "limit", 2)).containsExactly("Card 0", "Card 1");
        assertThat(found("api-key", "limit", 2, "label", "late")).containsExactly("Card 20", "Card 22");
        assertThat(found("cremes 7", "limit", 2, "label", "early")).containsExactly("Card 7");
        assertThat(found("creme cremes", "limit", 2)).isEmpty();
    }
}
