package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a person can do about a change beyond approving it. */
class OversightTest extends GatedServerTest {
    private JsonNode inRound(String id, int round) {
        awaitCard(id, "/change/round", Integer.toString(round));
        return inReview(id);
    }

    private JsonNode fileOf(JsonNode diff, String path) {
        return diff.get("files")
                .valueStream()
                .filter(file -> file.get("path").asString().equals(path))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void commentsOnLinesReachTheWorkerWithTheirCodeAndTheNextRoundShowsOnlyWhatIsNew() throws IOException {
        policy("review", "human");
        String id = work(
                "Count",
                "if [ $run = 1 ]; then seq 101 120 >numbers.txt; echo same >kept.txt; else sed -i s/110/ten/ numbers.txt; fi");
        inReview(id);
        server.rpc(
                        TOKEN,
                        "cards.requestChanges",
                        "id",
                        id,
                        "lines",
                        List.of(map("path", "numbers.txt", "line", 21, "body", "No.")))
                .refused(Refusal.Reason.INVALID_PARAMETER);
        app.commit("from-the-branch.txt", "news\n");

        server.call(
                "cards.requestChanges",
                "id",
                id,
                "lines",
                List.of(map("path", "numbers.txt", "line", 10, "body", "Spell it.")));

        assertThat(inRound(id, 2).at("/change/returns/0/lines/0/body").asString())
                .isEqualTo("Spell it.");
        assertThat(app.trace("Count.work.prompt"))
                .contains("numbers.txt:10: Spell it.", "   9 | 109", ">    10 | 110", "  13 | 113");
        JsonNode since = server.call("cards.diff", "id", id, "sinceRound", 1);
        assertThat(each(since.get("files"), "/path")).containsExactly("numbers.txt");
        assertThat(since.get("diff").asString()).contains("-110\n+ten").doesNotContain("+101");
    }

    @Test
    @Tag("slow")
    void everyFileCanBeReadAndSaysWhatHasBecomeOfIt() throws IOException {
        person("seq 50 >old.txt; echo gone >gone.txt; echo true >run.sh; git add .; git commit -qm More");
        policy("review", "human");
        String id = work(
                "Shuffle",
                "seq 60000 >big.txt; mv old.txt new.txt; rm gone.txt; chmod +x run.sh; printf 'one\\r\\n' >shared.txt; head -c 9 /dev/zero >logo.png");
        inReview(id);

        JsonNode diff = server.call("cards.diff", "id", id);

        assertThat(each(diff.get("files"), "/kind"))
                .containsExactly("added", "deleted", "added", "renamed", "modified", "modified");
        assertThat(fileOf(diff, "big.txt").get("tooLarge").asBoolean()).isTrue();
        assertThat(fileOf(diff, "big.txt").get("additions").asInt()).isEqualTo(60_000);
        assertThat(fileOf(diff, "logo.png").get("bytes").asInt()).isEqualTo(9);
        assertThat(fileOf(diff, "run.sh").get("modeChange").asString()).isEqualTo("100644 to 100755");
        assertThat(fileOf(diff, "shared.txt").get("lineEnds").asString()).isEqualTo("LF to CRLF");
        assertThat(server.call("cards.diff", "id", id, "path", "big.txt")
                        .get("diff")
                        .asString())
                .endsWith("+60000\n");
        assertThat(server.call("cards.diff", "id", id, "path", "new.txt")
                        .get("diff")
                        .asString())
                .contains("rename from old.txt");
    }

    @Test
    void aCompletionWithAnUnreadMessageIsRefusedOnceAndShowsIt() {
        server.call("boards.upsert", "id", "plain");
        String id = server.create("Pulled", "status", "ready", "boardId", "plain");
        String token = server.call("cards.claim", "id", id, "ownerId", "puller")
                .get("token")
                .asString();
        server.call("cards.steer", "id", id, "message", "Use tabs.");

        server.rpc(TOKEN, "cards.complete", "id", id, "token", token)
                .refused(Refusal.Reason.UNREAD_MESSAGE)
                .naming("Use tabs.");
        server.call("cards.steer", "id", id, "message", "And spaces.");
        assertThat(server.call("cards.heartbeat", "id", id, "token", token).toString())
                .contains("newComments");

        assertThat(server.call("cards.complete", "id", id, "token", token)
                        .at("/card/status")
                        .asString())
                .isEqualTo("done");
        server.rpc(TOKEN, "cards.steer", "id", id, "message", "Too late.").refused(Refusal.Reason.NOT_CLAIMED);
    }

    @Test
    @Tag("slow")
    void aWorkerThatExitsWithAMessageUnreadRunsAgainWithIt() throws IOException {
        String id = work(
                "Work", "echo $run >work; touch \"$TRACES/began\"; until [ -e \"$TRACES/go\" ]; do sleep 0.1; done");
        await().until(() -> Files.exists(app.traces.resolve("began")));
        server.call("cards.steer", "id", id, "message", "Use tabs.");
        Files.createFile(app.traces.resolve("go"));

        landed(id);
        assertThat(app.checkout.resolve("work")).hasContent("2");
        assertThat(app.trace("Work.work.prompt")).contains("Use tabs.");
    }

    @Test
    @Tag("slow")
    void aStoppedWorkersFilesAreCheckedOutAndNoSubmissionDropsARoundUnseen() throws IOException {
        policy("approvals", 1);
        String id = work("Work", "echo wip >wip; touch \"$TRACES/began\"; sleep 300");
        await().until(() -> Files.exists(app.traces.resolve("began")));
        server.rpc(TOKEN, "cards.checkout", "id", id).refused(Refusal.Reason.CLAIMED);
        server.call("cards.stop", "id", id);

        JsonNode work = server.call("cards.checkout", "id", id);
        assertThat(work.get("commit")).isNotEqualTo(work.get("base"));

        server.call("cards.submit", "id", id, "afterRound", 0, "bundle", bundleOf("touch first"));
        server.rpc(TOKEN, "cards.submit", "id", id, "afterRound", 0, "bundle", bundleOf("touch second"))
                .refused(Refusal.Reason.CHANGE_REPLACED);
        inReview(id);
        server.rpc(TOKEN, "cards.approve", "id", id).refused(Refusal.Reason.NOT_PERMITTED);
    }

    private String bundleOf(String script) throws IOException {
        return person(
                "git checkout -q -B topic main; " + script
                        + "; git add -f .; git commit -qm 'By hand'; git bundle create -q - main..topic | base64; git checkout -q main");
    }

    @Test
    @Tag("slow")
    void anAgentThatPullsWorkDeliversCodeThroughTheSameGate() throws IOException {
        server.call("boards.upsert", "id", "default", "orchestration", map("autoDispatch", false));
        String id = server.create("Pulled", "status", "ready");
        String key = server.call("keys.create", "name", "puller", "agentId", "puller")
                .get("token")
                .asString();
        server.tool(key, "puller", "claim", "id", id).ok();

        server.tool(key, "puller", "submit", "id", id, "bundle", bundleOf("echo KEY=1 >.env"))
                .refused(Refusal.Reason.CHANGE_REFUSED)
                .naming(".env");
        server.tool(key, "puller", "submit", "id", id, "bundle", "bm8gYnVuZGxl")
                .refused(Refusal.Reason.INVALID_PARAMETER);
        server.tool(key, "puller", "submit", "id", id, "bundle", bundleOf("touch bad"))
                .ok();
        awaitCard(id, "/change/returns/0/cause", "check_failed");
        server.tool(key, "puller", "claim", "id", id).ok();
        server.tool(key, "puller", "submit", "id", id, "bundle", bundleOf("echo good >good.txt"))
                .ok();

        assertThat(landed(id).at("/change/author").asString()).isEqualTo("puller");
        assertThat(person("git show main:good.txt; git log -1 --format=%s main"))
                .isEqualTo("good\nBy hand");
    }

    @Test
    @Tag("slow")
    void aRevertNeedsNoAgentUnlessItConflictsAndOneByHandIsNoticed() throws IOException {
        String clean = work("Clean", "echo a >a.txt");
        landed(clean);
        String byHand = landed(work("By hand", "echo b >b.txt"))
                .at("/change/landedCommit")
                .asString();
        String tangled = work("Tangled", "echo two >shared.txt");
        landed(tangled);
        app.commit("shared.txt", "three\n");
        app.script("Revert \"Tangled\"", "work", "echo resolved >shared.txt; git add shared.txt");

        String first = server.call("cards.revert", "id", clean, "reason", "It broke things.")
                .at("/card/id")
                .asString();
        assertThat(server.call("cards.revert", "id", clean, "reason", "Twice.")
                        .at("/card/id")
                        .asString())
                .isEqualTo(first);
        String commit = landed(first).at("/change/landedCommit").asString();
        landed(server.call("cards.revert", "id", tangled, "reason", "So did this.")
                .at("/card/id")
                .asString());
        person("git revert --no-edit " + byHand);

        assertThat(server.card(clean).at("/change/revertedBy").asString()).isEqualTo(commit);
        assertThat(server.card(first).at("/metadata/attempts")).isEmpty();
        assertThat(person("git ls-tree --name-only main; git show main:shared.txt"))
                .isEqualTo(".gitignore\nshared.txt\nresolved");
        await().untilAsserted(() -> assertThat(server.call("scorecard.read", "by", "agent")
                        .at("/rows/0/reverted")
                        .asInt())
                .isEqualTo(3));
    }

    @Test
    @Tag("slow")
    void aCardGoesToTheNextAgentWithWhatWasTriedAndTheScorecardCountsBoth() throws IOException {
        policy("escalate", List.of("cheap", "strong"), "maxRounds", 1);
        String report =
                "tool usage_report '\"inputTokens\": 1, \"outputTokens\": 1, \"costUsd\": 1, \"model\": \"m\"'; ";
        String hard = work(
                "Hard",
                report + "if [ $run -lt 3 ]; then touch bad; else rm bad; touch hard; fi",
                "labels",
                List.of("bug"));
        landed(work("Easy", report + "touch easy"));
        String hopeless = work("Hopeless", "exit 1");

        assertThat(landed(hard).at("/change/author").asString()).isEqualTo("strong");
        assertThat(app.trace("Hard.work.prompt")).contains("Round 2", "cheap could not finish this card");
        awaitCard(hopeless, "/status", "blocked");
        assertThat(app.trace("Hopeless.work.runs").lines()).hasSize(2);
        JsonNode rows = server.call("scorecard.read", "by", "agent").get("rows");
        assertThat(rows.valueStream()
                        .map(row -> Stream.of(
                                        "key", "landed", "firstTry", "abandoned", "costPerLandedUsd", "smallSample")
                                .map(field -> row.get(field).asString())
                                .collect(joining(" "))))
                .containsExactlyInAnyOrder("cheap 1 1 2 3.0 true", "strong 1 0 1 1.0 true");
        assertThat(each(server.call("scorecard.read", "by", "label").get("rows"), "/key"))
                .contains("bug");
        assertThat(each(server.call("scorecard.read", "by", "model").get("rows"), "/key"))
                .contains("m");
    }
}
