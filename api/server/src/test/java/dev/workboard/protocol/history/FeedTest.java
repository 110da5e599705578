package dev.workboard.protocol.history;

import static dev.workboard.server.testing.TestServer.TOKEN;
import static dev.workboard.server.testing.TestServer.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the web UI needs of the history. */
@Tag("both-databases")
class FeedTest extends ServerTest {
    @Test
    void theFeedCanBeReadBackwardsPageByPage() {
        IntStream.range(0, 5).forEach(i -> server.create("Card", "boardId", i % 2 == 0 ? "even" : "odd"));
        JsonNode page = server.call("events.read", "beforePosition", 1000, "boardId", "even", "limit", 2);
        assertThat(each(page.get("events"), "/position")).containsExactly("5", "3");
        assertThat(page.get("hasMore").asBoolean()).isTrue();
        page = server.call("events.read", "beforePosition", page.get("position"), "boardId", "even", "limit", 2);
        assertThat(each(page.get("events"), "/position")).containsExactly("1");
        assertThat(page.get("hasMore").asBoolean()).isFalse();
    }

    @Test
    void eachCommentHasTheAuthorOfWhicheverEventAddedIt() {
        String card = server.create("Card");
        server.call("cards.comment", "id", card, "body", "Go.");
        server.tool(TOKEN, "alpha", "claim", "id", card).ok();
        server.tool(TOKEN, "alpha", "block", "id", card, "reason", "No.").ok();
        assertThat(each(server.call("cards.comments", "id", card).get("comments"), "/author/id"))
                .containsExactly("gateway-owner", "alpha");
    }

    @Test
    void storedEventsAreNotExportedOverTheWire() {
        assertThat(server.rpc(TOKEN, "cards.exportAs", "format", "events").message())
                .contains("data folder");
    }
}
