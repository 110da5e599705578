package dev.workboard.protocol.catalog;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.server.testing.ServerTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Repeats that need the HTTP header, dispatch or a redaction. */
@Tag("both-databases")
class ServedRepeatsTest extends ServerTest {
    private int cards() {
        return server.call("cards.list").get("cards").size();
    }

    @Test
    void repeatsThatArriveTogetherMakeOneCard() {
        List<CompletableFuture<String>> answers = IntStream.range(0, 12)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> server.post(
                                        "/rpc/workboard.cards.create",
                                        TOKEN,
                                        "{\"title\":\"A\"}",
                                        "Idempotency-Key",
                                        i % 2 == 0 ? "one" : "\"one\"")
                                .text(),
                        task -> new Thread(task).start()))
                .toList();

        assertThat(answers.stream().map(CompletableFuture::join).distinct()).hasSize(1);
        assertThat(cards()).isOne();
    }

    @Test
    void aRefusedCallCanBeTriedAgain() {
        String id = server.create("A");
        server.rpc(TOKEN, "cards.stop", "id", id, "requestId", "stop").refused(Reason.NOTHING_TO_STOP);
        server.call("cards.claim", "id", id, "ownerId", "alpha");

        JsonNode stopped = server.call("cards.stop", "id", id, "requestId", "stop");
        assertThat(server.call("cards.stop", "id", id, "requestId", "stop")).isEqualTo(stopped);
    }

    @Test
    @Tag("sqlite")
    void aRepeatedClaimGetsItsTokenWhichTheDatabaseDoesNotShow() throws IOException {
        server.create("A", "status", "ready");
        server.create("B", "status", "ready");
        JsonNode first = server.tool(TOKEN, "alpha", "claim_next", "requestId", "take-one")
                .ok();

        assertThat(server.tool(TOKEN, "alpha", "claim_next", "requestId", "take-one")
                        .ok())
                .isEqualTo(first);
        assertThat(first.at("/result/details/workerContext").asString()).contains("Title: A");
        server.close();
        assertThat(new String(Files.readAllBytes(server.folder.log()), ISO_8859_1))
                .doesNotContain(first.at("/result/details/token").asString(), "take-one");
    }

    @Test
    void aRedactionTakesTheKeptAnswersWithIt() {
        server.create("A secret", "requestId", "one");
        server.call("events.redact", "position", 1, "reason", "Pasted by mistake.");

        server.rpc(TOKEN, "cards.create", "title", "A secret", "requestId", "one")
                .refused(Reason.ANSWER_NOT_KEPT);
        assertThat(cards()).isOne();
    }
}
