package dev.workboard.protocol.history;

import static dev.workboard.server.testing.TestServer.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Verification;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.ServerTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class HistoryTest extends ServerTest {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private long head() {
        return server.call("events.head").get("position").asLong();
    }

    private List<String> found(String text, Object... filters) {
        return each(
                server.call(
                                "cards.search",
                                Stream.concat(Stream.of("text", text), Arrays.stream(filters))
                                        .toArray())
                        .get("cards"),
                "/title");
    }

    @Test
    void aDeletedCardsHistoryPagesThroughEveryEventWithItsActorAndNoSecret() {
        String id = server.create("Old title");
        String token = server.tool(TOKEN, "alpha", "claim", "id", id)
                .ok()
                .at("/result/details/token")
                .asString();
        server.call(
                "cards.update",
                "id",
                id,
                "title",
                "New title",
                "metadata",
                map("claim", map("expiresAt", Long.MAX_VALUE / 4096)));
        IntStream.range(0, 60).forEach(i -> server.call("cards.heartbeat", "id", id));
        server.call("cards.delete", "id", id);

        List<JsonNode> events = new ArrayList<>();
        for (JsonNode page = null; page == null || page.get("hasMore").asBoolean(); ) {
            page = server.call("cards.history", "id", id, "limit", 7, "changes", true, "afterPosition", events.size());
            page.get("events").forEach(events::add);
        }
        assertThat(events)
                .extracting(event -> event.get("position").asInt())
                .isEqualTo(IntStream.rangeClosed(1, 66).boxed().toList());
        assertThat(events.get(1).get("actor").toString())
                .isEqualTo("{\"type\":\"agent\",\"id\":\"alpha\",\"key\":\"owner\"}");
        assertThat(events.get(4).at("/changes/0").toString())
                .isEqualTo("{\"field\":\"title\",\"from\":\"Old title\",\"to\":\"New title\"}");
        assertThat(events + server.call("events.read", "limit", 100).toString())
                .contains("CardClaimed", "ClaimAmended")
                .doesNotContain(token, "sha256", "salt");

        assertThat(server.call("cards.get", "id", id, "atPosition", 2)
                        .at("/card/status")
                        .asString())
                .as("the end of its call")
                .isEqualTo("running");
        assertThat(server.rpc(TOKEN, "cards.get", "id", id).message()).contains("deleted");
        assertThat(server.rpc(TOKEN, "cards.get", "id", id, "atPosition", 0).message())
                .contains("did not exist yet");
        assertThat(server.rpc(TOKEN, "cards.get", "id", id, "atPosition", 999).message())
                .contains("ends at 66");
    }

    @Test
    void theFeedFiltersResumesAndWaits() {
        String id = server.create("A", "boardId", "ops");
        server.create("B");
        server.call("cards.update", "id", id, "boardId", "web");
        server.tool(TOKEN, "alpha", "comment", "id", id, "body", "Moved.");
        Function<Object[], List<String>> positions =
                filters -> each(server.call("events.read", filters).get("events"), "/position");
        assertThat(positions.apply(new Object[] {"boardId", "ops"})).containsExactly("1", "3");
        assertThat(positions.apply(new Object[] {"boardId", "web", "types", "CommentAdded,CardEdited"}))
                .containsExactly("3", "4");
        assertThat(positions.apply(new Object[] {"actorId", "alpha", "streamType", "card", "streamId", id}))
                .containsExactly("4");
        assertThat(server.call("events.read", "limit", 3).toString()).endsWith("\"hasMore\":true,\"position\":3}");
        assertThat(server.rpc(TOKEN, "events.read", "types", "Nope").message()).contains("CardMoved");

        try (Peer auditor = server.connect("operator.read")) {
            CompletableFuture<JsonNode> waiting = auditor.start(
                    "workboard.events.read", map("afterPosition", head(), "types", "CardMoved", "waitSeconds", 60));
            server.create("Not a move");
            server.call("cards.move", "id", id, "status", "done");
            assertThat(each(waiting.join().at("/payload/events"), "/position")).containsExactly("6");
        }
    }

    @Test
    void aPatchIsFoundWholeAsCardEditedAndInPartsUnderTheTypesOfItsOwn() {
        String id = server.create("A", "boardId", "ops");
        server.call("cards.update", "id", id, "title", "B", "agentId", "alpha", "boardId", "web");
        server.call("cards.reassign", "id", id, "agentId", "beta");
        server.call("cards.update", "id", id, "scheduledAt", 5, "metadata", map("archivedAt", 7));
        server.call("cards.archive", "id", id, "archived", false);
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
        assertThat(lines.apply(server.call("events.read", "types", "CardEdited")))
                .containsExactly(edits);
        assertThat(lines.apply(server.call("events.read", "types", "CardEdited", "boardId", "ops")))
                .containsExactly(edits[0]);
        JsonNode history = server.call("cards.history", "id", id);
        assertThat(lines.apply(history)).hasSize(9).containsSubsequence(edits).endsWith("9 CardRestored {}");
        assertThat(history.at("/events/4/storedType").asString()).isEqualTo("CardAssigned");
        assertThat(lines.apply(server.call(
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
        server.skewMs.set(DAY + 3_600_000 - System.currentTimeMillis() % DAY); // one o'clock tomorrow
        long start = System.currentTimeMillis() + server.skewMs.get();
        List<String> ids = IntStream.range(0, 3)
                .mapToObj(i -> server.create("Card", "status", "running", "startedAt", start - i * 1000L))
                .toList();
        server.create("Elsewhere", "boardId", "ops");
        server.skewMs.addAndGet(2 * DAY);
        ids.subList(0, 2)
                .forEach(id -> server.call("cards.update", "id", id, "status", "done", "completedAt", start + 2 * DAY));
        JsonNode days = server.call("cards.flow", "boardId", "default").get("days");
        assertThat(days)
                .extracting(day -> day.get("byStatus") + " " + day.get("finished"))
                .containsExactly("{\"running\":3} 0", "{\"running\":3} 0", "{\"running\":1,\"done\":2} 2");
        assertThat(List.of(
                        days.at("/2/cycleTimeMs/p50").asLong(),
                        days.at("/2/cycleTimeMs/p95").asLong()))
                .containsExactly(2 * DAY, 2 * DAY + 1000);
        assertThat(server.call("cards.flow", "from", start + DAY, "to", start + DAY)
                        .at("/days/0/byStatus")
                        .toString())
                .isEqualTo("{\"todo\":1,\"running\":3}");
    }

    @Test
    void searchFindsWordsInAnyScriptAndTakesAnyTextAsAQuery() {
        String id = server.create("Crème brûlée", "notes", "Straße ΟΔΟΣ ＡＰＩ-key", "labels", "dessert");
        server.create("修复登录页面的错误", "notes", "ログイン画面 로그인을 เข้าสู่ระบบ लॉगिन समस्या 🚀 Ошибка");
        IntStream.range(0, 120).forEach(i -> server.call("cards.comment", "id", id, "body", "remark" + i));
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
        server.call("cards.update", "id", id, "title", "Flan");
        assertThat(found("creme")).isEmpty();
        assertThat(found("", "label", "dessert")).containsExactly("Flan");
        String cursor =
                server.call("cards.search", "limit", 1).get("nextCursor").asString();
        assertThat(server.call("cards.search", "limit", 1, "cursor", cursor).toString())
                .contains("修复")
                .doesNotContain("nextCursor");
    }

    @Test
    void wordsThatManyCardsShareAreFoundByTheSameRules() {
        IntStream.range(0, 30)
                .forEach(i -> server.create(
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

    @Test
    void aRedactedSecretLeavesNoTraceInAnyFileWhileTheServerRuns() throws IOException {
        String secret = "hunter2secretvalue";
        String id = server.create("Title " + secret, "labels", secret, "notes", "Notes " + secret);
        server.call("cards.claim", "id", id, "ownerId", "alpha");
        IntStream.range(0, 110).forEach(i -> server.call("cards.heartbeat", "id", id)); // so that there is a snapshot
        String attachment = server.call(
                        "cards.attachments.add",
                        "id",
                        id,
                        "fileName",
                        "f",
                        "contentBase64",
                        Base64.getEncoder().encodeToString(secret.getBytes(UTF_8)))
                .at("/card/metadata/attachments/0/id")
                .asString();
        long attached = head();
        server.call("cards.block", "id", id, "reason", "Notes " + secret);
        long blocked = head();
        assertThat(server.call("cards.list").toString()).contains(secret);

        String admin = server.call("keys.create", "name", "admin", "scopes", "admin")
                .get("token")
                .asString();
        assertThat(server.rpc(admin, "events.redact", "position", 1, "reason", "Mine?")
                        .status())
                .isEqualTo(403);
        assertThat(server.rpc(TOKEN, "events.redact", "position", 5, "reason", "A heartbeat")
                        .message())
                .contains("no text");
        assertThat(each(
                        server.call("events.redact", "position", 1, "reason", "Pasted by mistake.")
                                .get("sameTextAt"),
                        ""))
                .containsExactly("" + blocked);
        for (long position : List.of(attached, blocked, blocked)) {
            server.call("events.redact", "position", position, "reason", "The same.");
        }

        assertThat(server.call("cards.list").toString()
                        + server.call("cards.comment", "id", id, "body", "Still works")
                        + server.call("notifications.events"))
                .doesNotContain(secret)
                .contains("[redacted]");
        assertThat(found(secret)).isEmpty();
        assertThat(server.rpc(TOKEN, "cards.attachments.get", "id", attachment).message())
                .contains("redacted");
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(each -> each.toString().matches(".*sqlite(-wal)?"))
                    .toList()) {
                assertThat(new ProcessBuilder("grep", "-q", secret, file.toString())
                                .start()
                                .onExit()
                                .join()
                                .exitValue())
                        .as("%s", file)
                        .isOne();
            }
        }
        try (DirectStore store = new DirectStore(server.folder)) {
            assertThat(Verification.of(store, null, ProgressMeter.NONE).redactions())
                    .extracting(redaction -> redaction.event().position())
                    .containsExactly(1L, attached, blocked);
        }
    }
}
