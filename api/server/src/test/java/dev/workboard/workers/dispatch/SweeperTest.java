package dev.workboard.workers.dispatch;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.server.testing.ServerTest;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-databases")
class SweeperTest extends ServerTest {
    private String status(String id) {
        return server.card(id).get("status").asString();
    }

    @Test
    @Tag("slow")
    void aDeadAgentsCardFailsAndNotifiesWithNoDispatch() {
        String id = server.create("A", "status", "ready");
        server.call("cards.claimNext", "ownerId", "alpha", "ttlSeconds", 1);

        await().until(() -> {
            server.skewMs.addAndGet(Duration.ofMinutes(6).toMillis());
            return status(id).equals("blocked");
        });
        assertThat(each(server.call("notifications.events", "cardId", id).get("events"), "/kind"))
                .containsExactly("failed");
    }

    @Test
    void aDateThatHasComeMakesACardReadyOnlyWhereTheBoardPromotesItself() {
        long later = System.currentTimeMillis() + Duration.ofHours(1).toMillis();
        String plain = server.create("Plain", "scheduledAt", later);
        String automatic = server.create("Automatic", "scheduledAt", later, "boardId", "ops");
        server.call("boards.upsert", "id", "ops", "orchestration", map("autoPromote", true));

        server.skewMs.set(Duration.ofHours(2).toMillis());
        await().until(() -> status(automatic).equals("ready"));
        assertThat(status(plain)).isEqualTo("scheduled");
    }
}
