package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WorkerContextTest extends ServerTest {
    private String context(String id) {
        return server.tool(TOKEN, "alpha", "read", "id", id)
                .ok()
                .at("/result/details/workerContext")
                .asString();
    }

    @Test
    @Tag("slow")
    void aPersonsCommentStaysWholeHoweverManyNotesFollow() {
        String id = server.create("Paint");
        String answer = "Some background. ".repeat(110) + "So use blue.";
        server.call("cards.comment", "id", id, "body", answer);
        server.tool(TOKEN, "alpha", "claim", "id", id).ok();
        server.tool(TOKEN, "alpha", "comment", "id", id, "body", "Sanded.").ok();
        for (int i = 1; i <= 110; i++) {
            server.tool(TOKEN, "alpha", "heartbeat", "id", id, "note", "Step " + i)
                    .ok();
        }
        assertThat(context(id))
                .containsPattern(
                        "- gateway-owner \\(operator\\), \\S+: " + answer + "\n- alpha \\(agent\\), \\S+: Sanded.")
                .contains("Step 110", "left out: 93. workboard_history");
    }

    @Test
    @Tag("slow")
    void everyParentsResultIsThereAndACutIsMarked() {
        List<String> parents = IntStream.range(0, 20)
                .mapToObj(i -> server.create("Parent " + i))
                .toList();
        parents.forEach(id -> server.call("cards.complete", "id", id, "summary", "Of " + id + "x".repeat(1500)));
        assertThat(context(server.create("Child", "parents", parents)))
                .contains(parents.stream().map(id -> "Of " + id).toList())
                .contains("is cut. workboard_read");
        assertThat(context(server.create("Child", "parents", parents.subList(0, 8))))
                .doesNotContain("…");
    }
}
