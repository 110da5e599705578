package dev.workboard.protocol.card;

import static dev.workboard.server.testing.TestServer.TOKEN;
import static dev.workboard.server.testing.TestServer.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class CardKeysTest extends ServerTest {
    @Test
    void aListForASessionHasOnlyItsCardsAndARevisionOfItsOwn() {
        String linked = server.create("Linked", "sessionKey", "agent:main:one");
        server.create("Other", "sessionKey", "agent:main:two");
        JsonNode list = server.call("cards.list", "sessionKey", "agent:main:one");
        JsonNode revision = list.get("revision");

        assertThat(each(list.get("cards"), "/id")).containsExactly(linked);
        assertThat(revision.get("sessionKey").asString()).isEqualTo("agent:main:one");
        assertThat(server.call("cards.list", "sessionKey", "agent:main:one", "sinceRevision", revision)
                        .has("unchanged"))
                .isTrue();
        assertThat(server.call("cards.list", "sinceRevision", revision).get("cards"))
                .hasSize(2);
        assertThat(server.call("cards.list", "sessionKey", "agent:main:one", "boardId", "other")
                        .get("cards"))
                .isEmpty();
    }

    @Test
    void halvesOfSurrogatePairsMakeNoTwoKeysEqual() {
        for (String field : List.of("\"idempotencyKey\"", "\"idempotencyKey\":\"same\",\"tenant\"", "\"requestId\"")) {
            assertThat(Stream.of("\\ud800", "\\ud801", "?", "\\ud800")
                            .map(key -> server.post(
                                            "/rpc/workboard.cards.create",
                                            TOKEN,
                                            "{\"title\":\"t\"," + field + ":\"k" + key + "\"}")
                                    .ok()
                                    .at("/card/id"))
                            .distinct())
                    .as(field)
                    .hasSize(3);
        }
        assertThat(server.post("/rpc/workboard.sessions.report", TOKEN, "{\"sessions\":[{\"key\":\"k\\ud800\"}]}")
                        .message())
                .contains("surrogate");
    }

    @Test
    void aLabelMayHoldAnyCharacter() {
        for (String label : List.of("a\\u0000", "a\\ud800", "a?")) {
            server.post(
                            "/rpc/workboard.cards.create",
                            TOKEN,
                            "{\"title\":\"%s\",\"status\":\"ready\",\"labels\":[\"%s\"]}".formatted(label, label))
                    .ok();
        }
        assertThat(server.call("cards.claimNext", "ownerId", "one", "labels", List.of("a?"))
                        .at("/card/title")
                        .asString())
                .isEqualTo("a?");
        assertThat(server.call("cards.claimNext", "ownerId", "two", "labels", List.of("a\0"))
                        .at("/card/title")
                        .asString())
                .isEqualTo("a\0");
    }
}
