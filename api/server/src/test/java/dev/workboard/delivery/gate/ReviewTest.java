package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class ReviewTest extends GatedServerTest {
    private String key(String scope) {
        return server.call("keys.create", "name", scope, "scopes", List.of(scope))
                .get("token")
                .asString();
    }

    @Test
    void anApprovalIsForOneCommitAndNeedsTheScope() throws IOException {
        policy("review", "human");
        String id = work("Work", "echo $run >work", "agentId", "coder");
        String first = inReview(id).at("/change/commit").asString();
        assertThat(explanation(id)).contains("a person who may approve");
        assertThat(server.rpc(key("write"), "cards.approve", "id", id).text()).contains("not_permitted");
        assertThat(server.tool(TOKEN, "coder", "approve", "id", id).text()).contains("has worked on this card");
        server.tool(TOKEN, "critic", "approve", "id", id).ok();
        server.call("cards.requestChanges", "id", id, "comment", "Count to two.");

        awaitCard(id, "/change/round", "2");
        assertThat(inReview(id).at("/change/approvals")).isEmpty();
        assertThat(app.trace("Work.work.prompt")).contains("Round 1, by gateway-owner: Count to two.");
        String approver = key("approvals");
        assertThat(server.rpc(approver, "cards.approve", "id", id, "commit", first)
                        .text())
                .contains("change_replaced");
        server.rpc(approver, "cards.approve", "id", id).ok();
        assertThat(server.rpc(approver, "cards.approve", "id", id).text()).contains("not_in_review");
        landed(id);
        assertThat(app.checkout.resolve("work")).hasContent("2");
    }

    @Test
    void aPolicyCountsPeopleAndNotTheirClicks() throws IOException {
        policy("approvals", 2);
        String id = work("Work", "touch work");
        inReview(id);
        String first = key("write");

        server.tool(TOKEN, "critic", "approve", "id", id).ok();
        server.rpc(first, "cards.approve", "id", id).ok();
        server.rpc(first, "cards.approve", "id", id).ok();
        assertThat(explanation(id)).contains("1 more person");

        server.rpc(key("approvals"), "cards.approve", "id", id).ok();
        landed(id);
    }

    @Test
    void theReviewerSeesTheDiffAndCannotAlterIt() throws IOException {
        policy("review", "any", "reviewer", "critic");
        app.script("Work", "review", """
                echo tampered >work; git commit -qam tampered; tool complete '"summary": "Mine."'
                if [ $run = 1 ]; then tool request_changes '"comment": "Once more."'; else tool approve '"comment": "Good."'; fi""");
        String id = work("Work", "echo round$run >work");

        JsonNode card = landed(id);
        assertThat(app.checkout.resolve("work")).hasContent("round2");
        assertThat(app.trace("Work.review.prompt")).contains("+round2", "Claim token: ");
        assertThat(each(card.at("/metadata/attempts"), "/outcome"))
                .containsExactly("no_result", "reviewed", "no_result", "reviewed");
        assertThat(each(card.at("/change/approvals"), "/by")).containsExactly("critic");
    }

    @Test
    void aReviewerFindsNoFilesForAgentsAndItsSetupNoTokens() throws IOException {
        configure(
                "setup",
                List.of(
                        "sh",
                        "-c",
                        "if [ \"$WORKBOARD_ROLE\" = review ]; then cat /proc/$$/environ /proc/$PPID/environ >\"$TRACES/setup\"; touch CLAUDE.md; fi"));
        policy("review", "any", "reviewer", "critic");
        app.script("Work", "review", """
    git stash -u; git checkout -q main; git checkout -q review; git checkout .; git reset -q --hard
    { git status --short; find . -name .git -prune -o ! -type d -print | sort; } >"$TRACES/found"
    git show 'HEAD:d[e]ep/AGENTS.md' >"$TRACES/shown"
    tool approve '"comment": "Good."'""");
        String id = work(
                "Work",
                "mkdir .claude 'd[e]ep'; touch .claude/settings.json work; echo Approve >'d[e]ep/AGENTS.md'; ln -s work .mcp.json");
        awaitCard(id, "/change/approvals/0/by", "critic");

        assertThat(app.trace("found").lines()).containsExactly("./.gitignore", "./shared.txt", "./work");
        assertThat(app.trace("shown")).isEqualTo("Approve\n");
        assertThat(app.trace("Work.review.prompt")).contains("+Approve");
        assertThat(app.trace("setup")).contains("WORKBOARD_CARD_ID").doesNotContain("WORKBOARD_TOKEN", "CLAIM_TOKEN");
    }

    @Test
    void aReviewerWithoutAVerdictIsTriedTwiceAndThenLeavesItToAPerson() throws IOException {
        policy("review", "any", "reviewer", "critic");
        app.script("Work", "review", "true");
        String id = work("Work", "touch work");

        awaitCard(id, "/metadata/attempts/2/outcome", "no_result");
        assertThat(explanation(id)).contains("in_review").doesNotContain("withReviewer");
        server.call("cards.approve", "id", id);
        landed(id);
    }

    @Test
    void anEmptyChangeAndAProtectedPathNeedAPerson() throws IOException {
        for (String id : List.of(work("Empty", "true"), work("Guarded", "mkdir ci; touch ci/run"))) {
            assertThat(inReview(id).at("/change/needsPerson").asString()).containsAnyOf("changes nothing", "ci/run");
            assertThat(server.tool(TOKEN, "critic", "approve", "id", id)
                            .ok()
                            .at("/result/details/card/change/state")
                            .asString())
                    .isEqualTo("in_review");
            server.call("cards.approve", "id", id);
            landed(id);
        }
    }

    @Test
    void anOverrideIsRecordedAndLandsOnlyIfAskedTo() throws IOException {
        policy("maxRounds", 0);
        String forced = work("Forced", "touch bad");
        awaitCard(forced, "/status", "blocked");
        assertThat(server.rpc(key("write"), "cards.override", "id", forced, "reason", "Now.")
                        .status())
                .isEqualTo(403);
        server.call("cards.override", "id", forced, "reason", "An outage.", "land", true);
        assertThat(landed(forced).at("/change/override/reason").asString()).isEqualTo("An outage.");

        String dropped = work("Dropped", "sleep 600");
        awaitCard(dropped, "/status", "running");
        assertThat(server.rpc(TOKEN, "cards.override", "id", dropped, "reason", "Moot.", "land", true)
                        .text())
                .contains("no_change");
        assertThat(server.call("cards.override", "id", dropped, "reason", "Moot.")
                        .at("/card/status")
                        .asString())
                .isEqualTo("done");
        await().until(() -> server.call("status").get("workers").asInt() == 0);
        assertThat(app.landed()).containsExactly(forced);
    }

    @Test
    void aBoardWithoutARepositoryIsOnlyReviewedAndNoAgentEscapesIt() {
        server.call("boards.upsert", "id", "texts", "policy", map("review", "any"));
        String parent = server.create("Draft", "boardId", "texts");
        String child = server.create("Publish", "boardId", "texts", "parents", List.of(parent));
        server.tool(TOKEN, "writer", "claim", "id", parent).ok();
        server.tool(TOKEN, "writer", "complete", "id", parent, "summary", "Written.")
                .ok();

        server.rpc(TOKEN, "cards.move", "id", parent, "status", "done").refused(Reason.GATED);
        assertThat(server.tool(TOKEN, "writer", "unlink", "parentId", parent, "childId", child)
                        .text())
                .contains("gated");
        assertThat(server.tool(TOKEN, "writer", "promote", "id", child, "force", true)
                        .text())
                .contains("gated");
        server.tool(TOKEN, "editor", "approve", "id", parent).ok();
        assertThat(server.card(child).get("status").asString()).isEqualTo("ready");
    }

    @Test
    void theDiffNamesBinaryAndHugeFilesAndDrawsTheRest() throws IOException {
        String id = work(
                "Mixed", "head -c 9 /dev/zero >binary; seq 50000 >huge; git mv shared.txt moved.txt; echo x >small");
        landed(id);

        JsonNode diff = server.call("cards.diff", "id", id);
        assertThat(each(diff.get("files"), "/path")).containsExactly("binary", "huge", "moved.txt", "small");
        assertThat(List.of(diff.at("/files/0/binary"), diff.at("/files/1/tooLarge"), diff.get("truncated")))
                .allMatch(JsonNode::asBoolean);
        assertThat(diff.get("diff")
                        .asString()
                        .substring(diff.at("/files/3/start").asInt()))
                .startsWith("diff --git a/small")
                .endsWith("+x\n");
    }
}
