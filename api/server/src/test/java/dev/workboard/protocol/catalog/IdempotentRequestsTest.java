package dev.workboard.protocol.catalog;

import static dev.workboard.server.testing.TestServer.TOKEN;
import static dev.workboard.server.testing.TestServer.each;
import static dev.workboard.server.testing.TestServer.map;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class IdempotentRequestsTest extends ServerTest {
    private int cards() {
        return server.call("cards.list").get("cards").size();
    }

    private static String reason(TestServer.Reply refused) {
        return refused.json().at("/error/details/reason").asString();
    }

    @Test
    void aRepeatChangesNothingAndGetsTheFirstAnswerAlsoAfterARestart() {
        String id = server.create("A");
        JsonNode first = server.call("cards.block", "id", id, "reason", "No luck.", "requestId", "one");
        server.call("cards.unblock", "id", id);
        server.close();
        server = new TestServer(folder);

        assertThat(server.call("cards.block", "requestId", "one", "reason", "No luck.", "id", id))
                .isEqualTo(first);
        assertThat(server.card(id).get("status").asString()).isEqualTo("todo");
        assertThat(server.card(id).at("/metadata/failureCount").asInt()).isOne();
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
    void anIdBelongsToOneCredentialAndOneCallForADay() {
        String other = server.call("keys.create", "name", "other", "scopes", "write")
                .get("token")
                .asString();
        server.create("A", "requestId", "one");

        assertThat(reason(server.rpc(TOKEN, "cards.create", "title", "B", "requestId", "one")))
                .isEqualTo("request_id_reused");
        server.rpc(other, "cards.create", "title", "A", "requestId", "one").ok();
        server.skewMs.set(Duration.ofHours(24).toMillis());
        server.create("B", "requestId", "one");
        assertThat(cards()).isEqualTo(3);
    }

    @Test
    void aRefusedCallCanBeTriedAgain() {
        String id = server.create("A");
        assertThat(reason(server.rpc(TOKEN, "cards.stop", "id", id, "requestId", "stop")))
                .isEqualTo("nothing_to_stop");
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

        assertThat(reason(server.rpc(TOKEN, "cards.create", "title", "A secret", "requestId", "one")))
                .isEqualTo("answer_not_kept");
        assertThat(cards()).isOne();
    }

    @Test
    void evenWithoutAnIdTheSameDecompositionOrCompletionHappensOnce() {
        String epic = server.create("Epic");
        String task = server.create("Task");
        for (int i = 0; i < 2; i++) {
            assertThat(each(
                            server.call(
                                            "cards.decompose",
                                            "id",
                                            epic,
                                            "children",
                                            List.of(map("title", "A"), map("title", "B")))
                                    .get("children"),
                            "/title"))
                    .containsExactly("A", "B");
            server.call("cards.complete", "id", task, "summary", "Done.");
        }

        assertThat(cards()).isEqualTo(4);
        assertThat(server.card(task).at("/metadata/notifications")).hasSize(1);
    }
}
