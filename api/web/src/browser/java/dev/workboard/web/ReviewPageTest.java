package dev.workboard.web;

import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.workboard.server.testing.TestRepository;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReviewPageTest extends BrowserTest {
    @TempDir
    Path outside;

    private TestRepository app;

    @BeforeEach
    void useRepository() throws IOException {
        app = new TestRepository(outside);
        server.close();
        server = new TestServer(folder, app.configure(folder, app.checkout));
        server.call(
                "boards.upsert",
                "id",
                "default",
                "orchestration",
                map("autoDispatch", true),
                "policy",
                map("repository", "app", "review", "human"));
    }

    @Test
    void aChangeIsReadSentBackAndApproved() throws IOException {
        app.check("echo All is well.");
        app.script("Greet", "work", """
                printf '// Says hello.\\nexport function greet(name) {\\n  return "<img src=x onerror=alert(%s)>" + name;\\n}\\n' $run >greet.js
                echo two >shared.txt; head -c 9 /dev/zero >logo.png; tool complete '"summary": "It **greets** now."'""");
        String card = server.create("Greet", "status", "ready", "agentId", "coder");
        open("/workboard");
        expect(tile("Greet")).containsText("Awaits review");
        button("Move Greet").click();
        choose("Move to Done");
        expectText(".toast", "awaits the approval of a person");

        role(AriaRole.LINK, "Inbox 1").click();
        role(AriaRole.LINK, "Review").click();
        expect(page.locator("[data-token=keyword]").first()).hasText("export");
        expect(page.locator(".diff").first()).containsText("<img src=x onerror=alert(1)>");
        expectText(".drawer", "This is a binary file.");
        expect(role(AriaRole.REGION, "Checks")).containsText("All is well.");
        expectAccessible();
        page.getByLabel("Review comment").fill("Count to two.");
        button("Request changes").click();

        expect(page.locator(".diff").first()).containsText("alert(2)");
        expect(role(AriaRole.REGION, "Earlier rounds")).containsText("Count to two.");
        button("Approve").waitFor();
        button("Approve").dblclick();
        assertThat(page.waitForDownload(() -> button("Download the receipt").click())
                        .path())
                .content()
                .contains("in-toto");
        assertThat(app.landed()).containsExactly(card);
    }

    @Test
    void linesAreCommentedOnANewRoundWaitsToBeShownAndALandingIsReverted() throws IOException {
        app.script(
                "Count",
                "work",
                "seq 60000 >big.txt; printf 'let one = 1;\\nlet two = %s;\\n' $run >count.js; echo changed >shared.txt; tool complete '\"summary\": \"It counts.\"'");
        String card = server.create("Count", "status", "ready");
        expectStored(card, "/change/state", "in_review");
        open("/workboard?card=" + card);

        page.locator("summary", new Page.LocatorOptions().setHasText("big.txt")).click();
        expectText(".file:has-text('big.txt') .diff", "1999");
        page.getByLabel("Viewed big.txt").check();
        expectText(".file-list", "1 of 3 viewed");
        page.keyboard().press("j");
        expect(page.locator("summary:focus")).containsText("count.js");
        button("Side by side").click();
        button("Comment on line 2 of count.js").click();
        page.keyboard().type("Make it two.");
        expectAccessible();
        screenshot("review");
        button("Request changes").click();

        expect(role(AriaRole.REGION, "1 file changed since round 1")).containsText("Make it two.");
        assertThat(app.trace("Count.work.prompt")).contains("count.js:2: Make it two.");
        server.call("cards.requestChanges", "id", card, "comment", "Somebody else wants more.");
        expectText(".new-round", "round 3");
        expectText(".diff", "let two = 2;");
        expect(button("Approve")).hasCount(0);
        button("Show the new round").click();
        expectText(".diff", "let two = 3;");
        button("Approve").click();

        expect(role(AriaRole.REGION, "Receipt")).containsText("The checks ran on the very files that landed.");
        screenshot("landed");
        button("Revert…").click();
        field("reason").fill("It miscounts.");
        button("Revert").click();
        expect(tile("Revert")).containsText("Awaits review");
        role(AriaRole.LINK, "Scorecard").click();
        expect(role(AriaRole.GROUP, "Scorecard")).containsText("Too few to judge by");
        expectAccessible();
        screenshot("scorecard");
    }

    @Test
    void aBlockedChangeSaysWhatHappenedAndThePolicyAsksBeforeItLosesAGate() throws IOException {
        server.call("boards.upsert", "id", "default", "policy", map("maxRounds", 0));
        app.script("Boast", "work", "touch bad; tool complete '\"summary\": \"All tests pass.\"'");
        String card = server.create("Boast", "status", "ready");
        expectStored(card, "/status", "blocked");
        open("/workboard/default?card=" + card);

        expectText(".drawer", "Round 1 did not land: a check failed.");
        expect(page.locator(".drawer")).not().containsText("The worker's summary");
        button("Close the card").click();
        button("More").click();
        choose("Edit policy…");
        expectText("dialog", "once these checks have passed: test.");
        field("backoffSeconds").fill("5");
        button("Save").click();
        expectText("dialog", "A first wait needs a number of runs.");
        field("backoffSeconds").fill("");
        field("review").selectOption("none");
        screenshot("policy");
        button("Save").click();
        button("Remove it").click();
        expect(page.locator("dialog")).hasCount(0);
        assertThat(server.call("boards.list").at("/boards/0/policy/review").asString())
                .isEqualTo("none");
    }

    @Test
    void theReviewNamesTestsAndSaysWhyAPersonIsNeeded() throws IOException {
        Files.createDirectory(app.checkout.resolve("tests"));
        app.commit("tests/old.sh", "true\n");
        app.commit(
                "tests/shaky.sh",
                "test ! -e answer || test -e \"$TRACES/shaken\" || { touch \"$TRACES/shaken\"; exit 1; }\n");
        app.check("""
                status=0; mkdir -p build; echo '<testsuite>' >build/report.xml; date >made.log
                for test in tests/*.sh; do
                  sh "$test" && result= || { result='<failure/>'; status=1; }
                  echo "<testcase name=\\"&lt;b>$(basename "$test" .sh)\\">$result</testcase>" >>build/report.xml
                done
                echo '</testsuite>' >>build/report.xml; exit $status""");
        app.script(
                "Answer", "work", "echo 42 >answer; rm tests/old.sh; echo '*.sh text' >.gitattributes; date >made.log");
        String card = server.create(
                "Answer",
                "status",
                "ready",
                "acceptance",
                map(
                        "files",
                        List.of(map(
                                "path",
                                "tests/answer.sh",
                                "contentBase64",
                                Base64.getEncoder().encodeToString("grep -q 42 answer\n".getBytes(UTF_8))))));
        expectStored(card, "/change/state", "in_review");
        open("/workboard?card=" + card);
        expect(role(AriaRole.LIST, "Flaky tests")).hasText("<b>shaky");
        expect(role(AriaRole.REGION, "Checks")).containsText("1 removed");
        expect(role(AriaRole.REGION, "Checks")).containsText("on the server");
        expect(role(AriaRole.REGION, "Flagged for a person").locator("code"))
                .hasText(new String[] {".gitattributes", "tests/old.sh", "<b>old"});
        expect(role(AriaRole.REGION, "Acceptance tests")).containsText("tests/answer.sh");
        expect(role(AriaRole.REGION, "Commit message")).containsText("Answer");
        expect(role(AriaRole.REGION, "Left out")).containsText("made.log");
        expectAccessible();

        button("Check again").click();
        expect(role(AriaRole.REGION, "Checks")).containsText("0 flaky");
        Files.writeString(folder.resolve("work/change-" + card + "/notes.txt"), "Mine");
        button("Approve").click();
        expectText(".drawer", "so it was kept");
    }

    @Test
    void theInboxLeadsToTheCardsThatARedBranchHoldsAndToAHeldSchedule() throws IOException {
        app.check("seq 40; echo '<i>The calendar is wrong.'; exit 1");
        app.script("Upkeep", "work", "touch work");
        server.call("schedules.upsert", "id", "upkeep", "cron", "@hourly", "card", map("title", "Upkeep"));
        server.skewMs.addAndGet(3_600_000);
        open("/workboard");
        expect(tile("Upkeep")).containsText("Branch is red");
        server.skewMs.addAndGet(3_600_000);
        await().until(() -> server.call("inbox.read").get("total").asInt() == 2);
        page.reload();
        role(AriaRole.LINK, "Inbox 2").click();
        expectText(".inbox pre", "<i>The calendar is wrong.");
        expect(role(AriaRole.LINK, "The schedule upkeep is held up"))
                .hasAttribute("href", "/workboard/default?view=schedules");
        expect(role(AriaRole.LIST, "Waiting cards")).hasText("Upkeep");
        expectAccessible();

        role(AriaRole.LINK, "Upkeep").click();
        expectText(".drawer .notice pre", "The calendar is wrong.");
        app.check("true");
        button("Check again").click();
        button("Approve").waitFor();
    }

    @Test
    void aWithheldFileIsToBeReadInTheWorktree() throws IOException {
        app.script("Leak", "work", "echo KEY=1 >.env; touch work");
        String card = server.create("Leak", "status", "ready");
        expectStored(card, "/change/state", "in_review");
        open("/workboard?card=" + card);
        expect(role(AriaRole.REGION, "Flagged for a person")).containsText("work/change-" + card);
        expect(button("Check again")).hasCount(0);
    }
}
