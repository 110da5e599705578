package dev.workboard.delivery.gate;

import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Verification;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RedactedChangeTest extends GatedServerTest {
    private static final String SECRET = "hunter2secretvalue";

    private boolean cloneHolds(String text) throws IOException {
        return new Git(folder.resolve("repositories/app.git"))
                .attempt("cat-file", "--batch-all-objects", "--batch")
                .output()
                .contains(text);
    }

    private void verify() {
        try (DirectStore store = new DirectStore(server.folder)) {
            Verification.of(store, null, ProgressMeter.NONE);
        }
    }

    @Test
    @Tag("slow")
    void aSecretLeavesAWaitingChangeWhichThenDoesNotLand() throws IOException {
        policy("review", "human", "maxRounds", 0);
        app.check("cat notes.txt; true");
        String harmless = work("Harmless", "echo fine >other.txt");
        String id = work("Leak", "echo " + SECRET + " >notes.txt");
        inReview(harmless);
        inReview(id);
        assertThat(cloneHolds(SECRET)).isTrue();

        JsonNode answer = server.call("events.redactText", "text", SECRET, "reason", "Committed by mistake.");

        assertThat(answer.get("changes").asInt()).isOne();
        assertThat(answer.get("commits")).isEmpty();
        assertThat(cloneHolds(SECRET)).isFalse();
        assertThat(server.card(id).toString()).doesNotContain(SECRET);
        assertThat(server.rpc(TestServer.TOKEN, "cards.diff", "id", id)
                        .json()
                        .at("/error/details/reason")
                        .asString())
                .isEqualTo("content_gone");
        assertThat(server.card(id).at("/change/state").asString()).isEqualTo("returned");
        assertThat(folder.resolve("work/check-app-0/notes.txt")).doesNotExist();
        server.call("cards.approve", "id", harmless);
        landed(harmless);

        assertThat(app.landed()).containsExactly(harmless);
        verify();
    }

    @Test
    @Tag("slow")
    void theCommitOfALandedSecretIsNamed() throws IOException {
        String commit = landed(work("Leak", "echo " + SECRET + " >notes.txt"))
                .at("/change/landedCommit")
                .asString();
        landed(work("Later", "echo fine >other.txt"));

        JsonNode answer = server.call("events.redactText", "text", SECRET, "reason", "Committed by mistake.");

        assertThat(each(answer.get("commits"), "/commit")).containsExactly(commit);
        assertThat(answer.get("unsearched")).isEmpty();
        verify();
    }

    @Test
    void aPositionTakesWorkboardsOwnQuotationsWithIt() throws IOException {
        policy("maxRounds", 0);
        app.check("test ! -e bad || { seq 3000; echo 'The patient has the record number 4711-0815.'; false; }");
        String id = work("Fails", "touch bad");
        awaitCard(id, "/status", "blocked");
        long position = server.call("cards.history", "id", id)
                .get("events")
                .valueStream()
                .filter(event -> event.get("type").asString().equals("CheckRan"))
                .findFirst()
                .orElseThrow()
                .get("position")
                .asLong();

        assertThat(server.call("events.redact", "position", position, "reason", "It names a patient.")
                        .get("copies"))
                .isNotEmpty();

        assertThat(server.call("cards.history", "id", id) + server.card(id).toString())
                .doesNotContain("4711")
                .contains("The check test");
        verify();
    }
}
