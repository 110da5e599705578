package dev.workboard.protocol.card;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.CatalogFixture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class CardKeysTest extends CatalogFixture {
    @Test
    void aListForASessionHasOnlyItsCardsAndARevisionOfItsOwn() {
        String linked = catalog.create("Linked", "sessionKey", "agent:main:one");
        catalog.create("Other", "sessionKey", "agent:main:two");
        JsonNode list = catalog.call("cards.list", "sessionKey", "agent:main:one");
        JsonNode revision = list.get("revision");

        assertThat(each(list.get("cards"), "/id")).containsExactly(linked);
        assertThat(revision.get("sessionKey").asString()).isEqualTo("agent:main:one");
        assertThat(catalog.call("cards.list", "sessionKey", "agent:main:one", "sinceRevision", revision)
                        .has("unchanged"))
                .isTrue();
        assertThat(catalog.call("cards.list", "sinceRevision", revision).get("cards"))
                .hasSize(2);
        assertThat(catalog.call("cards.list", "sessionKey", "agent:main:one", "boardId", "other")
                        .get("cards"))
                .isEmpty();
    }

    @Test
    void halvesOfSurrogatePairsMakeNoTwoKeysEqual() {
        for (String field : List.of("\"idempotencyKey\"", "\"idempotencyKey\":\"same\",\"tenant\"", "\"requestId\"")) {
            assertThat(Stream.of("\\ud800", "\\ud801", "?", "\\ud800")
                            .map(key -> catalog.send(
                                            TOKEN,
                                            "workboard.cards.create",
                                            "{\"title\":\"t\"," + field + ":\"k" + key + "\"}")
                                    .ok()
                                    .at("/card/id"))
                            .distinct())
                    .as(field)
                    .hasSize(3);
        }
        catalog.send(TOKEN, "workboard.sessions.report", "{\"sessions\":[{\"key\":\"k\\ud800\"}]}")
                .refused(Reason.INVALID_PARAMETER)
                .naming("surrogate");
    }
}
