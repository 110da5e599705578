package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.MouseButton;
import dev.workboard.domain.card.Status;
import dev.workboard.server.testing.TestServer;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class BoardPageTest extends BrowserTest {
    @Test
    void aNewUserSignsInWritesACardAndMakesABoard() {
        open("/workboard", "wrong");
        expectText("[role=alert]", "not valid");
        expectAccessible();
        field("token").fill(TOKEN);
        button("Sign in").click();
        expectText(".welcome", server.url() + "/mcp");
        assertThat(page.url()).isEqualTo(server.url() + "/workboard");
        expectAccessible();

        button("Write the first card").click();
        button("Bug fix").click();
        field("title").fill("Fix the basket");
        expectAccessible();
        button("Create card").click();
        expectLane("ready", "Fix the basket");
        JsonNode card = server.call("cards.list").at("/cards/0");
        assertThat(List.of(card.at("/metadata/templateId"), card.at("/priority"), card.at("/labels/0")))
                .extracting(JsonNode::asString)
                .containsExactly("bugfix", "high", "bug");

        button("New board").click();
        field("name").fill("Día a día");
        button("Create board").click();
        expect(role(AriaRole.LIST, "Pinned")).containsText("Día a día");
        assertThat(page.url()).endsWith("/workboard/dia-a-dia");
        role(AriaRole.LIST, "Pinned").locator("a").click(new Locator.ClickOptions().setButton(MouseButton.RIGHT));
        choose("Delete board…");
        button("Delete board").click();
        expectText("h1", "All boards");
        assertThat(each(server.call("boards.list").get("boards"), "/id")).containsExactly("default");
    }

    @Test
    void cardsAreMovedByDragAndByKeysAndAMoveCanBeUndone() {
        String first = server.create("First");
        server.create("Second");
        server.create("Third");
        open("/workboard/default");
        tile("Third").dragTo(tile("First"), new Locator.DragToOptions().setTargetPosition(20, 3));
        expectLane("todo", "Third", "First", "Second");
        tile("First").dragTo(lane("review"));
        expectStored(first, "/status", "review");
        expectText(".toast", "to Review");
        button("Undo").click();
        expectLane("todo", "Third", "First", "Second");

        button("Move First").press("ArrowDown");
        expectLane("todo", "Third", "Second", "First");
        page.keyboard().press("ArrowLeft");
        expectLane("backlog", "First");
        page.keyboard().press("ArrowLeft");
        expectStored(first, "/status", "triage");
        page.reload();
        expectLane("todo", "Third", "Second");
    }

    @Test
    void allNineColumnsAreInSightInBothThemes() {
        Arrays.stream(Status.values())
                .forEach(status -> server.create(
                        "A card that is " + status,
                        "status",
                        status.toString(),
                        "priority",
                        "urgent",
                        "agentId",
                        "alpha",
                        "labels",
                        "one"));
        open("/workboard");
        expect(lane("done")).isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(1));
        expectAccessible();
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        expectAccessible();
        role(AriaRole.LINK, "List").click();
        expect(page.locator("tbody tr")).hasCount(9);
        expectAccessible();
    }

    @Test
    void anAgentsChangeShowsAtOnceButNotUnderADrag() {
        String card = server.create("Work", "status", "ready");
        server.create("Other");
        open("/workboard");
        expectLane("ready", "Work");
        server.tool(TOKEN, "alpha", "claim", "id", card).ok();
        expectLane("running", "Work");
        expect(tile("Work")).containsText("alpha");

        tile("Other").hover();
        page.mouse().down();
        lane("backlog").hover();
        lane("backlog").hover();
        server.tool(TOKEN, "alpha", "complete", "id", card, "summary", "Done.").ok();
        page.waitForTimeout(600);
        expectLane("running", "Work");
        page.mouse().up();
        expectLane("done", "Work");
        expectLane("backlog", "Other");
    }

    @Test
    void filtersLiveInTheAddressAndTheOldAddressIsUnderstood() {
        server.create("Pay", "boardId", "ops", "labels", "money", "priority", "high");
        server.create("Refund", "boardId", "ops", "labels", "money");
        server.create("Paint", "boardId", "ops");
        open("/workboard?board=ops&label=money");
        expectLane("todo", "Pay", "Refund");
        page.keyboard().press("/");
        page.keyboard().type("pa");
        expectLane("todo", "Pay");
        assertThat(page.url()).isEqualTo(server.url() + "/workboard/ops?q=pa&label=money");
        page.reload();
        expectLane("todo", "Pay");
    }

    @Test
    void aBulkActionStopsAtAConflictAndKeepsTheRestSelected() {
        List<String> cards = Stream.of("A1", "B2", "C3").map(server::create).toList();
        open("/workboard?view=list");
        role(AriaRole.CHECKBOX, "Select A1").check();
        button("Select all 3").click();
        server.call("cards.comment", "id", cards.get(1), "body", "Mine.");
        button("Move to").click();
        choose("Ready");
        expectText(".bulk", "Stopped at “B2”");
        expectText(".bulk", "2 selected");
        assertThat(cards)
                .extracting(id -> server.card(id).get("status").asString())
                .containsExactly("ready", "todo", "todo");

        button("Archive").click();
        expect(page.locator("tbody tr")).hasCount(1);
        button("Undo").click();
        expect(page.locator("tbody tr")).hasCount(3);
    }

    @Test
    void dispatchSaysWhatStartedAndWhyTheRestDidNot() {
        server.close();
        server = new TestServer(
                folder, Map.of("WORKBOARD_AGENTS_ALPHA_COMMAND", "sh -c 'echo hello from the worker; sleep 600'"));
        String started = server.create("Starts", "status", "ready", "agentId", "alpha");
        server.create("Waits", "status", "ready", "agentId", "beta");
        open("/workboard");
        button("Dispatch").click();
        expectText("dialog", "Started 1 worker");
        expectText("dialog", "No worker command is configured for beta");
        page.locator("dialog").getByText("Starts").click();
        button("Runs").click();
        expectText(".drawer pre", "hello from the worker");
        button("Overview").click();
        button("Stop").click();
        expectStored(started, "/status", "blocked");
        button("Unblock").click();
        button("Start").click();
        expectStored(started, "/status", "running");
    }

    @Test
    void aLostConnectionIsShownAndAllIsReadAgainAfterIt() {
        server.create("Before");
        open("/workboard");
        expectLane("todo", "Before");
        String port = String.valueOf(URI.create(server.url()).getPort());
        server.close();
        expectText(".reconnecting", "Reconnecting");
        try (TestServer elsewhere = new TestServer(folder)) {
            elsewhere.create("Meanwhile");
        }
        server = new TestServer(folder, Map.of("WORKBOARD_PORT", port));
        expectLane("todo", "Before", "Meanwhile");
        expect(page.locator(".reconnecting")).hasCount(0);
    }

    @Test
    void aReadOnlyKeyGetsNoControlThatWrites() {
        String card = server.create("Look only");
        open(
                "/workboard/default?card=" + card,
                server.call("keys.create", "name", "auditor", "scopes", "read")
                        .get("token")
                        .asString());
        expectText(".drawer", "Comments");
        expectText(".page-header", "Read-only");
        expect(page.locator("[draggable=true], textarea, .tools")).hasCount(0);
        assertThat(page.locator("button:visible")
                        .evaluateAll("all => all.map(button => button.ariaLabel ?? button.textContent.trim())")
                        .toString())
                .isEqualTo(
                        "[Options for Default, Settings, Time travel, More, Needs attention, Archived, More about the card, Close the card, Overview, Runs, Evidence, History]");
    }
}
