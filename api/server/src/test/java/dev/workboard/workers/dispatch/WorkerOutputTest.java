package dev.workboard.workers.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.command.card.DeleteCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.card.CardId;
import dev.workboard.server.testing.TestServer;
import dev.workboard.testkit.TestStore;
import dev.workboard.workers.runtime.RunOutput;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class WorkerOutputTest {
    @TempDir
    Path data;

    private TestServer startServer() {
        return new TestServer(data, Map.of("WORKBOARD_RUNTIME_COMMAND", "echo some output"));
    }

    private static CardId cardWithOutput(TestServer server, String agent) {
        String id = server.create("A", "agentId", agent);
        server.call("cards.start", "id", id);
        await().until(() -> server.call("cards.logs", "id", id).toString().contains("some output"));
        return new CardId(id);
    }

    @Test
    void outputGoesWithItsCardEvenIfThatWasDeletedWhileNoServerRan() {
        CardId kept;
        CardId deletedMeanwhile;
        try (TestServer server = startServer()) {
            CardId deleted = cardWithOutput(server, "alpha");
            deletedMeanwhile = cardWithOutput(server, "beta");
            kept = cardWithOutput(server, "gamma");

            server.call("cards.delete", "id", deleted.value());
            await().untilAsserted(() ->
                    assertThat(RunOutput.cardsIn(server.folder)).containsExactlyInAnyOrder(kept, deletedMeanwhile));
        }
        try (TestStore store = new TestStore(data)) {
            store.run(new DeleteCard(Target.of(deletedMeanwhile)));
        }

        try (TestServer server = startServer()) {
            await().untilAsserted(
                            () -> assertThat(RunOutput.cardsIn(server.folder)).containsExactly(kept));
        }
    }
}
