package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GatedPartsTest extends GatedServerTest {
    @Test
    @Tag("slow")
    void aWholeIsDoneOnlyWhenItsPartsHaveLanded() throws IOException {
        app.script("One", "work", "echo 1 >one.txt");
        app.script("Two", "work", "cp one.txt two.txt");
        String epic = work(
                "Epic", "tool decompose '\"children\": [{\"title\": \"One\"}, {\"title\": \"Two\", \"after\": [1]}]'");

        assertThat(landed(epic).at("/parts/done").asInt()).isEqualTo(2);
        assertThat(app.landed()).hasSize(2).doesNotContain(epic);
        assertThat(app.checkout.resolve("two.txt")).hasContent("1");
    }

    @Test
    void aPartThatPassedNoGateCannotFinishAGatedCard() {
        String gated = server.create("Gated", "status", "backlog");
        String free = server.create("Free", "boardId", "plain");

        assertThat(server.rpc(TOKEN, "cards.update", "id", free, "patch", map("partOf", gated))
                        .text())
                .contains("gated");
        assertThat(server.card(gated).has("parts")).isFalse();
    }
}
