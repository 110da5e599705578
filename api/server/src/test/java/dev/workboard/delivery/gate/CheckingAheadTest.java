package dev.workboard.delivery.gate;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The merge queue's checks wait here until the test lets them go, each by the last file that its commit has. */
@Tag("slow")
class CheckingAheadTest extends GatedServerTest {
    private static final String SECRET = "hunter2secretvalue";

    private String a;
    private String b;

    @BeforeEach
    void checkTheSecondChangeOnTopOfTheFirst() throws IOException {
        policy("review", "human", "maxRounds", 0);
        app.check("""
                case ${PWD##*/} in queue*) ;; *) exit 0 ;; esac
                held=$(ls | grep -x '[ab]' | tr -d '\\n')
                touch "$TRACES/begun-$held"
                until test -e "$TRACES/status-$held"; do sleep 0.05; done
                exit $(cat "$TRACES/status-$held")""");
        a = work("A", "touch a");
        b = work("B", "echo " + SECRET + " >b");
        inReview(a);
        inReview(b);
        app.commit("moved", "moved\n");
        server.call("cards.approve", "id", a);
        awaitCheckOf("a");
        server.call("cards.approve", "id", b);
        awaitCheckOf("ab");
    }

    private void awaitCheckOf(String files) {
        await().until(() -> Files.exists(app.traces.resolve("begun-" + files)));
    }

    private void end(String files, int status) throws IOException {
        Files.move(Files.writeString(app.traces.resolve("status"), "" + status), app.traces.resolve("status-" + files));
    }

    @Test
    void theSecondCheckStaysGoodWhenTheFirstChangeLands() throws IOException {
        end("a", 0);
        landed(a);
        assertThat(server.card(b).at("/change/state").asString()).isEqualTo("landing");
        end("ab", 0);
        landed(b);

        assertThat(app.landed()).containsExactly(a, b);
        assertThat(app.queueRuns()).isEqualTo(2);
    }

    @Test
    void theSecondChangeIsCheckedAgainWithoutAFirstThatFails() throws IOException {
        end("a", 1);
        end("b", 0);

        landed(b);
        awaitCard(a, "/status", "blocked");
        assertThat(app.git.run("ls-files").lines()).contains("b").doesNotContain("a");
    }

    @Test
    void theSecondChangeIsCheckedAgainWithoutAFirstThatIsWithdrawn() throws IOException {
        server.call("cards.move", "id", a, "status", "todo");
        awaitCheckOf("b");
        end("b", 0);

        landed(b);
        assertThat(app.git.run("ls-files").lines()).contains("b").doesNotContain("a");
    }

    @Test
    void aRedactedChangeLeavesTheFolderOfItsRunningCheckAndTheFirstStillLands() throws IOException {
        Path checked = folder.resolve("work/queue-app-1/b");
        assertThat(checked).hasContent(SECRET);

        server.call("events.redactText", "text", SECRET, "reason", "Committed by mistake.");

        // It has left the queue before the long search began, and so before anything was erased.
        assertThat(each(server.call("events.read").get("events"), "/type"))
                .filteredOn(type -> type.matches("ChangeReturned|EventRedacted"))
                .startsWith("ChangeReturned", "EventRedacted");
        await().until(() -> !Files.exists(checked));
        end("a", 0);
        landed(a);
        assertThat(app.landed()).containsExactly(a);
    }
}
