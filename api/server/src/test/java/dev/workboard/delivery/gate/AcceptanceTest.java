package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Acceptance tests and proof. The check runs each script in {@code tests}, and reports it as a test. */
@Tag("slow")
class AcceptanceTest extends GatedServerTest {
    private static final String HIDDEN = "# function needsTheAnswer() says sesame\ngrep -q 42 answer\n";

    @BeforeEach
    void runTheTestsFolder() throws IOException {
        app.check("""
                status=0; mkdir -p build; echo '<testsuite>' >build/report.xml
                for test in tests/*.sh; do
                  [ -e "$test" ] || continue
                  cat "$test"; sh "$test" && result= || { result='<failure/>'; status=1; }
                  echo "<testcase name=\\"$(basename "$test" .sh)\\">$result</testcase>" >>build/report.xml
                done
                cat spy >>build/report.xml 2>/dev/null; echo '</testsuite>' >>build/report.xml; exit $status""");
    }

    private static Map<String, Object> acceptance(String content, boolean hidden) {
        return map(
                "hidden",
                hidden,
                "files",
                List.of(map(
                        "path",
                        "tests/needsTheAnswer.sh",
                        "contentBase64",
                        Base64.getEncoder().encodeToString(content.getBytes(UTF_8)))));
    }

    @Test
    void aHiddenTestReachesItsWorkerOnlyByNameAndLandsWithTheChange() throws IOException {
        String id = work("Answer", """
                { grep -rs sesam . ../check-* ../queue-*; git cat-file --batch-all-objects --batch | tr -cd '[:print:]'; tool read '"more": 1'; } >>"$TRACES/seen"
                if [ $run = 1 ]; then echo '<testcase name="se'same'"><failure/></testcase>' | sed 's/ses/s\\&#101;s/' >spy; else rm spy; echo 42 >answer; fi""", "acceptance", acceptance(HIDDEN, true));

        JsonNode card = landed(id);

        assertThat(app.trace("Answer.work.prompt")).contains("Failing tests: needsTheAnswer\n");
        assertThat(app.trace("Answer.work.prompt")
                        + app.trace("seen")
                        + card
                        + server.call("events.read", "limit", 500))
                .doesNotContain("sesame");
        assertThat(app.checkout.resolve("tests/needsTheAnswer.sh")).content().isEqualTo(HIDDEN);
    }

    @Test
    void aVisibleTestIsInTheWorktreeAndTheWorkersEditOfItCountsForNothing() throws IOException {
        String id = work(
                "Answer",
                "grep -q sesame tests/needsTheAnswer.sh || [ $run = 2 ] || exit 9; echo true >tests/needsTheAnswer.sh; [ $run = 1 ] || echo 42 >answer",
                "acceptance",
                acceptance(HIDDEN, false));

        landed(id);

        assertThat(returnCauses(id)).containsExactly("check_failed");
        assertThat(app.checkout.resolve("tests/needsTheAnswer.sh")).content().isEqualTo(HIDDEN);
    }

    @Test
    void testsThatPassWithNoChangeAskAPersonBeforeAnAgentStarts() throws IOException {
        String id = work("Moot", "touch work", "acceptance", acceptance("true", false));

        assertThat(awaitCard(id, "/status", "blocked")
                        .at("/acceptance/passedWithoutChange")
                        .asBoolean())
                .isTrue();
        assertThat(app.traces.resolve("Moot.work.runs")).doesNotExist();

        server.call("cards.answer", "id", id, "answer", "Start the agent");

        assertThat(landed(id).get("metadata").has("failureCount")).isFalse();
    }

    @Test
    void aFailureThatTheBranchHasAnywayDoesNotMakeThemProof() throws IOException {
        policy("proof", "required", "maxRounds", 0);
        app.check("test ! -e bad && for test in tests/*.sh; do test ! -e $test || sh $test || exit 1; done");
        app.commit("bad", "");
        String moot = work("Moot", "touch work", "acceptance", acceptance("true", true));
        String real = work("Real", "echo 42 >answer", "acceptance", acceptance(HIDDEN, true));
        assertThat(awaitCard(moot, "/change/waitsFor", "red_branch")
                        .get("acceptance")
                        .has("passedWithoutChange"))
                .isFalse();
        awaitCard(real, "/change/waitsFor", "red_branch");

        person("git rm -q bad; git commit -qm Mend");

        awaitCard(moot, "/change/returns/0/cause", "unproven");
        landed(real);
    }

    @Test
    void onlyAnApproverSetsThemAndNoPartGetsAroundThem() {
        String writer = server.call("keys.create", "name", "writer", "scopes", List.of("write"))
                .get("token")
                .asString();
        String id = server.create("Whole", "status", "backlog", "acceptance", acceptance(HIDDEN, true));

        assertThat(server.rpc(writer, "cards.create", "title", "Mine", "acceptance", acceptance(HIDDEN, false))
                        .status())
                .isEqualTo(403);
        assertThat(server.rpc(TOKEN, "cards.create", "title", "Part", "partOf", id)
                        .text())
                .contains("gated");
        for (String path : List.of("../up", "/top", ".git/hooks/x", "a//b", "a/")) {
            assertThat(server.rpc(
                                    TOKEN,
                                    "cards.create",
                                    "title",
                                    "Bad",
                                    "acceptance",
                                    map("files", List.of(map("path", path, "contentBase64", "AA=="))))
                            .status())
                    .as(path)
                    .isEqualTo(400);
        }
    }

    @Test
    void proofIsATestThatFailsWithoutTheChange() throws IOException {
        policy("proof", "required");
        String id = work(
                "Proven",
                "echo 42 >answer; mkdir -p tests; case $run in 2) echo true >tests/answer.sh ;; 3) echo 'grep -q 42 answer' >tests/answer.sh ;; esac");

        JsonNode change = landed(id).get("change");

        assertThat(returnCauses(id)).containsExactly("unproven", "unproven");
        assertThat(change.at("/tests/added").asInt()).isOne();
    }
}
