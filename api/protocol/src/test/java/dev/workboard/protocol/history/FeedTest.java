package dev.workboard.protocol.history;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.CatalogFixture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the web UI needs of the history. */
@Tag("both-databases")
class FeedTest extends CatalogFixture {
    @Test
    void theFeedCanBeReadBackwardsPageByPage() {
        IntStream.range(0, 5).forEach(i -> catalog.create("Card", "boardId", i % 2 == 0 ? "even" : "odd"));
        JsonNode page = catalog.call("events.read", "beforePosition", 1000, "boardId", "even", "limit", 2);
        assertThat(each(page.get("events"), "/position")).containsExactly("5", "3");
        assertThat(page.get("hasMore").asBoolean()).isTrue();
        page = catalog.call("events.read", "beforePosition", page.get("position"), "boardId", "even", "limit", 2);
        assertThat(each(page.get("events"), "/position")).containsExactly("1");
        assertThat(page.get("hasMore").asBoolean()).isFalse();
    }

    @Test
    void eachCommentHasTheAuthorOfWhicheverEventAddedIt() {
        String card = catalog.create("Card");
        catalog.call("cards.comment", "id", card, "body", "Go.");
        catalog.tool(TOKEN, "alpha", "claim", "id", card).ok();
        catalog.tool(TOKEN, "alpha", "block", "id", card, "reason", "No.").ok();
        assertThat(each(catalog.call("cards.comments", "id", card).get("comments"), "/author/id"))
                .containsExactly("gateway-owner", "alpha");
    }

    @Test
    void storedEventsAreNotExportedOverTheWire() {
        catalog.rpc(TOKEN, "cards.exportAs", "format", "events")
                .refused(Reason.INVALID_PARAMETER)
                .about("format");
    }
}
