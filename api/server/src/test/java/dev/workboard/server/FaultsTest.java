package dev.workboard.server;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.ServerTest;
import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FaultsTest extends ServerTest {
    private void setClockOff(Duration by) {
        server.skewMs.set(by.toMillis());
    }

    private void finish(String title) {
        server.call("cards.complete", "id", server.create(title), "summary", title);
    }

    @Test
    void whenTheClockJumpsBackClaimsHoldUpdatesKeepRisingAndNoNotificationIsMissed() {
        String subscription = server.call("notifications.subscribe", "boardId", "default", "target", "me")
                .at("/subscription/id")
                .asString();
        String id = server.create("Held");
        JsonNode claimed = server.call("cards.claim", "id", id, "ownerId", "alpha");
        finish("Before");
        assertThat(each(
                        server.call("notifications.advance", "subscriptionId", subscription)
                                .get("events"),
                        "/message"))
                .containsExactly("Before");

        setClockOff(Duration.ofDays(-1));
        finish("After");
        server.call("cards.dispatch");

        assertThat(server.rpc(TOKEN, "cards.claim", "id", id, "ownerId", "beta").status())
                .isEqualTo(400);
        assertThat(server.call(
                                "cards.heartbeat",
                                "id",
                                id,
                                "token",
                                claimed.get("token").asString())
                        .at("/card/updatedAt")
                        .asLong())
                .isGreaterThan(claimed.at("/card/updatedAt").asLong());
        assertThat(each(
                        server.call("notifications.advance", "subscriptionId", subscription)
                                .get("events"),
                        "/message"))
                .containsExactly("After");
        assertThat(server.call("notifications.advance", "subscriptionId", subscription)
                        .get("events"))
                .isEmpty();
    }

    @Test
    void whenTheClockJumpsForwardAClaimLapsesAndItsTokenCannotTouchTheNextOwnersWork() {
        String id = server.create("Held");
        String token = server.call("cards.claim", "id", id, "ownerId", "alpha")
                .get("token")
                .asString();

        setClockOff(Duration.ofDays(1));
        server.call("cards.dispatch");
        server.call("cards.unblock", "id", id);
        server.call("cards.claim", "id", id, "ownerId", "beta");

        assertThat(server.tool(TOKEN, "alpha", "complete", "id", id, "token", token, "summary", "Late")
                        .status())
                .isEqualTo(400);
        assertThat(server.card(id).at("/metadata/claim/ownerId").asString()).isEqualTo("beta");
    }

    @Test
    @Tag("slow")
    void whileAnotherProcessLocksTheLogWritesAreRefusedAndReadsGoOn() {
        server.create("Before");
        try (Sql other = new SqliteDatabase(server.folder.log()).connect()) {
            other.update("BEGIN EXCLUSIVE");
            Reply refused = server.rpc(TOKEN, "cards.create", "title", "Meanwhile");

            assertThat(refused.status()).isEqualTo(503);
            refused.refused(RequestFault.UNAVAILABLE).naming("locked");
            assertThat(server.call("cards.list").get("cards")).hasSize(1);
        }
        server.create("After");
        assertThat(each(server.call("cards.list").get("cards"), "/title")).containsExactly("Before", "After");
    }
}
