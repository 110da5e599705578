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
import dev.workboard.server.testing.ServerTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class RedactTextTest extends ServerTest {
    private static final String SECRET = "hunter2secretvalue";

    private JsonNode redact(String text) {
        return server.call("events.redactText", "text", text, "reason", "Pasted by mistake.");
    }

    private void verify() {
        try (DirectStore store = new DirectStore(server.folder)) {
            Verification.of(store, null, ProgressMeter.NONE);
        }
    }

    private String attach(String card, String content) {
        return each(
                        server.call(
                                        "cards.attachments.add",
                                        "id",
                                        card,
                                        "fileName",
                                        "f",
                                        "contentBase64",
                                        Base64.getEncoder().encodeToString(content.getBytes(UTF_8)))
                                .at("/card/metadata/attachments"),
                        "/id")
                .stream()
                .reduce((first, last) -> last)
                .orElseThrow();
    }

    @Test
    void aSecretLeavesEveryFileAndTheTextAroundItStays() throws IOException {
        String id = server.create(
                "Deploy", "notes", "Use " + SECRET + " twice: " + SECRET, "labels", List.of("ops", SECRET));
        server.call("cards.comment", "id", id, "body", "I used " + SECRET + ".");
        String leaked = attach(id, "key=" + SECRET);
        String harmless = attach(id, "nothing");
        String deleted = server.create("Title " + SECRET);
        attach(deleted, "key=" + SECRET);
        server.call("cards.delete", "id", deleted);
        server.call(
                "sessions.report",
                "sessions",
                List.of(map("key", "agent:main:main", "lastMessagePreview", "It is " + SECRET)));
        server.plain("sessions.prompt", "sessionKey", "agent:main:main", "text", "Try " + SECRET)
                .ok();
        Path run = Files.createDirectories(server.folder.runs().resolve(id).resolve("0_run"));
        Files.writeString(run.resolve("0_output"), "a " + SECRET + " b hunter2");
        Files.writeString(run.resolve("1_output"), "secretvalue c");

        JsonNode answer = redact(SECRET);

        assertThat(answer.get("retainedAt")).isEmpty();
        assertThat(answer.get("sessionRecords").asInt()).isEqualTo(2);
        assertThat(server.card(id).get("notes").asString()).isEqualTo("Use [redacted] twice: [redacted]");
        assertThat(each(server.card(id).get("labels"), "")).containsExactly("ops", "[redacted]");
        server.rpc(TOKEN, "cards.attachments.get", "id", leaked).refused(Reason.CONTENT_GONE);
        server.call("cards.attachments.get", "id", harmless);
        assertThat(run.resolve("1_output")).hasContent("*********** c");
        // This process must not open the databases' files itself, as closing one would end its locks on them.
        Process grep = new ProcessBuilder("grep", "-rl", SECRET, folder.toString()).start();
        assertThat(grep.getInputStream()).isEmpty();
        assertThat(redact(SECRET).get("positions")).isEmpty();
        verify();
    }

    @Test
    void anEventCanLoseOneSecretAfterAnotherAndThenAllItsText() {
        String id = server.create("first\"secret and second-secret", "notes", "It began with second-sec…");
        redact("first\"secret");
        redact("second-secret");
        assertThat(server.card(id).get("title").asString()).isEqualTo("[redacted] and [redacted]");
        assertThat(server.card(id).get("notes").asString()).isEqualTo("It began with [redacted]…");
        server.call("events.redact", "position", 1, "reason", "All of it.");
        assertThat(server.card(id).get("title").asString()).isEqualTo("[redacted]");
        verify();
    }

    @Test
    void aCopyInAKeyIsNamedAndABadRequestIsRefused() {
        server.create("Keyed", "idempotencyKey", SECRET);
        assertThat(each(redact(SECRET).get("retainedAt"), "")).containsExactly("1");
        String admin = server.call("keys.create", "name", "admin", "scopes", "admin")
                .get("token")
                .asString();
        assertThat(List.of(
                        server.rpc(admin, "events.redactText", "text", SECRET, "reason", "Mine?")
                                .status(),
                        server.rpc(TOKEN, "events.redactText", "text", "the", "reason", "Short.")
                                .status(),
                        server.rpc(TOKEN, "events.redactText", "text", SECRET, "reason", "It was " + SECRET)
                                .status()))
                .containsExactly(403, 400, 400);
    }
}
