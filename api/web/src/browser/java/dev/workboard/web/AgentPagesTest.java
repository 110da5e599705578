package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;

import com.microsoft.playwright.options.AriaRole;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The inbox, transcripts, costs and policies, with a script in the place of Claude Code. */
@Tag("slow")
class AgentPagesTest extends WidgetTest {
    @TempDir
    Path traces;

    @BeforeEach
    void useScriptedClaude() {
        server.close();
        server = new TestServer(
                folder,
                Map.of(
                        "WORKBOARD_RUNTIME_ENGINE",
                        "claude",
                        "WORKBOARD_RUNTIME_ISOLATE",
                        "false",
                        "WORKBOARD_RUNTIME_COMMAND",
                        "sh '" + Path.of("src/test/resources/claude.sh").toAbsolutePath() + "'",
                        "TRACES",
                        traces.toString()));
        server.call("boards.upsert", "id", "default", "orchestration", map("autoDispatch", true));
    }

    @Test
    void aQuestionIsAnsweredFromAPhone() {
        String card = server.create("Deploy [ask]", "status", "ready", "agentId", "coder");
        server.call("cards.block", "id", server.create("Pay"), "reason", "The bank is closed.");
        pin("count", "<p>7</p>", "tools", List.of("prompt"));
        open(
                server.url() + "/workboard",
                TOKEN,
                phone -> phone.setViewportSize(390, 844).setIsMobile(true).setHasTouch(true));
        button("Boards").tap();
        role(AriaRole.LINK, "Inbox 3").tap();
        expect(page.locator(".inbox > li .chip")).hasText(new String[] {"Question", "Grant", "Blocked"});
        expectText(".inbox", "The bank is closed.");
        expectAccessible();

        button("443").dblclick();
        expectStored(card, "/status", "done");
        expect(page.locator(".inbox > li")).hasCount(2);
        expect(page.locator(".toast[data-tone]")).hasCount(0);
    }

    @Test
    void aRunsTranscriptAndCostAreShownAndThePolicyIsEdited() {
        String card = server.create("Work", "status", "ready", "agentId", "coder");
        open("/workboard/default?card=" + card);
        expectText(".drawer .facts", "1,000 tokens in, 100 out");
        expect(tile("Work")).containsText("$0.01");
        button("Runs").click();
        expectText(".drawer", "Completed");
        expect(page.locator(".transcript pre")).isHidden();
        page.locator(".transcript summary").click();
        expect(page.locator(".transcript pre")).hasText("echo [redacted] [redacted]");
        expectAccessible();

        button("Close the card").click();
        button("More").click();
        choose("Edit policy…");
        field("dayUsd").fill("0.04");
        field("review").selectOption("any");
        button("Save").click();
        expect(field("review")).hasCount(0);
        button("More").click();
        choose("Edit policy…");
        expect(field("review")).hasValue("any");
        button("Cancel").click();
        page.getByText("$0.01 of $0.04 today").click();
        expect(role(AriaRole.FIGURE, "Cost by day")).containsText("$0.01 in this time");
        expect(role(AriaRole.FIGURE, "Cost by agent")).containsText("coder");
        expect(role(AriaRole.FIGURE, "Cost by model")).containsText("small");
        expectAccessible();
    }

    @Test
    void movingARunningCardAwayAsksAndStopsItsAgent() {
        String card = server.create("Slow [talk]", "status", "ready", "agentId", "coder");
        expectStored(card, "/execution/status", "running");
        open("/workboard/default");

        button("Move Slow [talk]").click();
        choose("Move to Backlog");
        button("Stop and move").click();

        expectStored(card, "/status", "backlog");
        await().until(() -> server.call("status").get("workers").asInt() == 0);
    }

    @Test
    void aPausedAgentSaysWhyAndIsResumed() throws IOException {
        Path signedOut = Files.createFile(traces.resolve("signed-out"));
        List<String> cards = Stream.of("A", "B", "C", "D")
                .map(title -> server.create(title, "status", "ready", "agentId", "coder"))
                .toList();
        open("/workboard");
        expectText("main .notice", "coder is paused. Not logged in.");

        Files.delete(signedOut);
        button("Resume coder").click();
        expectStored(cards.get(3), "/status", "done");
        expect(page.locator("main .notice")).hasCount(0);
    }
}
