package dev.workboard.protocol.history;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Verification;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.ServerTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

/** What of the history needs a running server. */
@Tag("both-databases")
class LiveHistoryTest extends ServerTest {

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
        server.rpc(TOKEN, "events.read", "types", "Nope")
                .refused(Reason.INVALID_PARAMETER)
                .about("types")
                .naming("CardMoved");

        try (Peer auditor = server.connect("operator.read")) {
            CompletableFuture<JsonNode> waiting = auditor.start(
                    "workboard.events.read", map("afterPosition", head(), "types", "CardMoved", "waitSeconds", 60));
            server.create("Not a move");
            server.call("cards.move", "id", id, "status", "done");
            assertThat(each(waiting.join().at("/payload/events"), "/position")).containsExactly("6");
        }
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
        server.rpc(TOKEN, "events.redact", "position", 5, "reason", "A heartbeat")
                .refused(Reason.NOTHING_TO_REDACT);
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
        server.rpc(TOKEN, "cards.attachments.get", "id", attachment).refused(Reason.CONTENT_GONE);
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
