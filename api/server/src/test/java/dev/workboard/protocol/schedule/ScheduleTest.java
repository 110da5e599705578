package dev.workboard.protocol.schedule;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import dev.workboard.testkit.Postgres;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ScheduleTest extends ServerTest {
    private static JsonNode schedule(TestServer node) {
        return node.call("schedules.list").at("/schedules/0");
    }

    private static List<String> cards(TestServer node) {
        return each(node.call("cards.list").get("cards"), "/id");
    }

    private static void daysPass(int days, TestServer... nodes) {
        Stream.of(nodes)
                .forEach(node -> node.skewMs.addAndGet(Duration.ofDays(days).toMillis()));
        await().until(() -> schedule(nodes[0]).get("nextAt").asLong() > nodes[0].now());
    }

    @Test
    void missedFiringsMakeOneCardAndNoneIsMadeWhileThatIsOpen() {
        server.call(
                "schedules.upsert",
                "id",
                "report",
                "cron",
                "@daily",
                "card",
                map("title", "Report", "labels", "daily"));
        assertThat(schedule(server).get("next")).hasSize(3);

        daysPass(5, server);
        assertThat(cards(server)).hasSize(1);
        String first = cards(server).get(0);
        assertThat(server.card(first).get("status").asString()).isEqualTo("ready");
        assertThat(server.card(first).at("/labels/0").asString()).isEqualTo("daily");

        daysPass(1, server);
        assertThat(cards(server)).hasSize(1);
        assertThat(schedule(server).has("skipped")).isTrue();

        server.call("cards.move", "id", first, "status", "done");
        daysPass(1, server);
        assertThat(cards(server)).hasSize(2);

        assertThat(server.call("schedules.delete", "id", "report")
                        .get("deleted")
                        .asBoolean())
                .isTrue();
        assertThat(server.call("schedules.list").get("schedules")).isEmpty();
    }

    @Test
    @Tag("slow")
    void twoNodesFireOnceAndTheNextLeaderDoesNotFireAgain() {
        Map<String, String> store =
                Map.of("WORKBOARD_DATABASE_URL", Postgres.get().newStore());
        server.close();
        server = new TestServer(folder.resolve("one"), store);
        try (TestServer other = new TestServer(folder.resolve("two"), store)) {
            other.call(
                    "schedules.upsert",
                    "id",
                    "report",
                    "cron",
                    "@daily",
                    "card",
                    map("title", "Report", "status", "done"));
            daysPass(1, other, server);
            server.close();
            server = null;
            await().until(() -> other.call("status").get("leader").asBoolean());
            assertThat(cards(other)).hasSize(1);

            daysPass(1, other);
            assertThat(cards(other)).hasSize(2);
        }
    }
}
