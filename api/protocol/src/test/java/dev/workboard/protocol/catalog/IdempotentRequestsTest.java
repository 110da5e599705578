package dev.workboard.protocol.catalog;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.CatalogFixture;
import dev.workboard.protocol.TestCatalog;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class IdempotentRequestsTest extends CatalogFixture {
    private int cards() {
        return catalog.call("cards.list").get("cards").size();
    }

    @Test
    void aRepeatChangesNothingAndGetsTheFirstAnswerAlsoAfterARestart() {
        String id = catalog.create("A");
        JsonNode first = catalog.call("cards.block", "id", id, "reason", "No luck.", "requestId", "one");
        catalog.call("cards.unblock", "id", id);
        catalog.close();
        catalog = new TestCatalog(folder);

        assertThat(catalog.call("cards.block", "requestId", "one", "reason", "No luck.", "id", id))
                .isEqualTo(first);
        assertThat(catalog.card(id).get("status").asString()).isEqualTo("todo");
        assertThat(catalog.card(id).at("/metadata/failureCount").asInt()).isOne();
    }

    @Test
    void aBriefAnswerHasTheCardsShortRowAndWhatIsNewAndSoHasItsRepeat() {
        String id = catalog.create("A", "notes", "Long notes.");
        JsonNode claimed = catalog.call("cards.claim", "id", id, "ownerId", "alpha", "brief", true, "requestId", "one");

        assertThat(claimed.get("card").propertyNames())
                .contains("id", "status", "claim")
                .doesNotContain("notes", "events");
        assertThat(catalog.call("cards.claim", "id", id, "ownerId", "alpha", "brief", true, "requestId", "one"))
                .isEqualTo(claimed);
        assertThat(catalog.call("cards.heartbeat", "id", id, "token", claimed.get("token"))
                        .at("/card/notes")
                        .asString())
                .isEqualTo("Long notes.");
        catalog.rpc(TOKEN, "cards.complete", "id", id, "brief", "yes")
                .refused(Reason.INVALID_PARAMETER)
                .about("brief");
        assertThat(catalog.card(id).get("status").asString()).isEqualTo("running");
    }

    @Test
    void anIdBelongsToOneCredentialAndOneCallForADay() {
        String other = catalog.call("keys.create", "name", "other", "scopes", "write")
                .get("token")
                .asString();
        catalog.create("A", "requestId", "one");

        catalog.rpc(TOKEN, "cards.create", "title", "B", "requestId", "one").refused(Reason.REQUEST_ID_REUSED);
        catalog.rpc(other, "cards.create", "title", "A", "requestId", "one").ok();
        catalog.node.skewMs.set(Duration.ofHours(24).toMillis());
        catalog.create("B", "requestId", "one");
        assertThat(cards()).isEqualTo(3);
    }

    @Test
    void evenWithoutAnIdTheSameDecompositionOrCompletionHappensOnce() {
        String epic = catalog.create("Epic");
        String task = catalog.create("Task");
        for (int i = 0; i < 2; i++) {
            assertThat(each(
                            catalog.call(
                                            "cards.decompose",
                                            "id",
                                            epic,
                                            "children",
                                            List.of(map("title", "A"), map("title", "B")))
                                    .get("children"),
                            "/title"))
                    .containsExactly("A", "B");
            catalog.call("cards.complete", "id", task, "summary", "Done.");
        }

        assertThat(cards()).isEqualTo(4);
        assertThat(catalog.card(task).at("/metadata/notifications")).hasSize(1);
    }
}
