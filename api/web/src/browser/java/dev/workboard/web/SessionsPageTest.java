package dev.workboard.web;

import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SessionsPageTest extends BrowserTest {
    @BeforeEach
    void openBoard() {
        server.call("boards.upsert", "id", "fleet", "kind", "sessions");
        List<Object> pulls = IntStream.range(0, 6)
                .<Object>mapToObj(
                        i -> map("number", i, "state", i == 5 ? "open" : "closed", "url", "https://example.com/" + i))
                .toList();
        server.call(
                "sessions.report",
                "sessions",
                List.of(
                        map(
                                "key",
                                "agent:alpha:one",
                                "label",
                                "Checkout",
                                "run",
                                "active",
                                "pullRequests",
                                pulls,
                                "people",
                                List.of(map("id", "p1", "label", "Reviewer"))),
                        map("key", "agent:beta:two", "label", "Search")));
        open("/workboard/fleet");
    }

    @Test
    void aSessionIsPinnedByDraggingAndCapturedAsACard() {
        expect(tile("Checkout").locator(".pull"))
                .hasText(new String[] {"#5 open", "#0 closed", "#1 closed", "#2 closed"});
        expect(tile("Checkout")).containsText("By rule");
        expectText("main .notice", "not loaded yet");
        expectAccessible();
        tile("Checkout").dragTo(lane("stuck"), new Locator.DragToOptions().setSourcePosition(20, 12));
        expectLane("stuck", "Checkout");
        expect(tile("Checkout")).containsText("Pinned");
        button("Move Checkout").click();
        choose("Remove the pin");
        expectLane("working", "Checkout");

        page.getByLabel("People").selectOption("p1");
        page.reload();
        expect(page.locator(".tile")).hasCount(1);
        button("Move Checkout").click();
        choose("Add to Workboard…");
        button("Add card").click();
        expectText(".session-link", "agent:alpha:one");
    }

    @Test
    void theEditorAddsAColumnWithARule() {
        button("Columns and rules").click();
        button("Add column").click();
        Locator column = page.locator(".spec").last();
        column.getByLabel("Name").fill("Resting");
        column.getByLabel("Description").fill("Nothing runs.");
        column.getByText("Add rule").click();
        column.getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName("Idle"))
                .click();
        expect(column.locator("details")).hasAttribute("open", "");
        expectAccessible();
        button("Save").click();
        expect(role(AriaRole.REGION, "Resting")).containsText("Search");
        assertThat(server.call("sessionsBoard.read", "boardId", "fleet").at("/columns/6/match"))
                .hasToString("{\"run\":[\"idle\"]}");
    }
}
