package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import dev.workboard.server.testing.TestServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An action does what the page showed, once, and every job can be finished. */
@Tag("slow")
class BoardActionsTest extends BrowserTest {
    @Test
    void aBulkActionLeavesHiddenCardsAlone() {
        List.of("Apple", "Pear", "Plum").forEach(server::create);
        open("/workboard");
        select("Apple", "Pear", "Plum");
        page.getByLabel("Search cards").fill("apple");
        expectText(".bulk", "2 hidden cards will be left alone");
        button("Delete…").click();
        expectText("dialog h2", "Delete 1 card?");
        button("Delete").click();

        expectText(".toast", "Deleted 1 card");
        assertThat(each(server.call("cards.list").get("cards"), "/title")).containsExactly("Pear", "Plum");
    }

    @Test
    void undoRestoresTheOrderThatAMoveHadShifted() {
        server.create("A", "position", 0);
        server.create("B", "position", 1);
        server.create("C", "position", 2);
        open("/workboard");
        button("Move B").click();
        choose("Move up");
        expectText(".toast", "Moved");
        expectLane("todo", "B", "A", "C");

        button("Undo").click();
        await().untilAsserted(() -> assertThat(each(server.call("cards.list").get("cards"), "/position"))
                .containsExactly("0", "1", "2"));
        expectLane("todo", "A", "B", "C");
    }

    @Test
    void theArrowKeysTakeAnUndatedCardPastScheduled() {
        String card = server.create("Undated");
        open("/workboard");
        button("Move Undated").press("ArrowRight");
        expectStored(card, "/status", "ready");
    }

    @Test
    void aChildSaysWhatItWaitsForAndIsPromotedByHand() {
        String parent = server.create("Parent", "boardId", "other");
        String child = server.create("Child", "parents", List.of(parent));
        open("/workboard/default");
        expect(tile("Child")).containsText("Waits for 1");
        server.call("cards.move", "id", parent, "status", "done");
        expect(tile("Child")).containsText("Can be made ready");

        role(AriaRole.LINK, "Child").click();
        button("Promote to Ready").click();
        expectStored(child, "/status", "ready");
    }

    @Test
    void thePickerFindsAnIdOnlyFromItsStart() {
        String parent = server.create("Parent");
        open("/workboard?card=" + server.create("Child"));
        button("Parent").click();
        page.getByLabel("Find a card").fill(parent.substring(24));
        expectText(".picker", "No card matches");
        page.getByLabel("Find a card").fill(parent.substring(0, 8));
        expectText(".picker", "Parent");
    }

    @Test
    void aSlowDoubleClickOnStartDoesNotStopAndTheSessionEndsWithStop() {
        server.close();
        server = new TestServer(
                folder,
                Map.of("WORKBOARD_RUNTIME_COMMAND", "sh -c \"printf '\033[31mred\033[0m\\n'; seq 200; sleep 60\""));
        String card = server.create("Work", "status", "ready");
        open("/workboard?card=" + card);
        BoundingBox start = button("Start").boundingBox();
        page.mouse().click(start.x + 10, start.y + 10);
        expectText(".session-link", "Running");
        page.mouse().down(new Mouse.DownOptions().setClickCount(2));
        page.mouse().up(new Mouse.UpOptions().setClickCount(2));

        button("Runs").click();
        expectText(".drawer pre", "200");
        assertThat(page.locator(".drawer pre").textContent()).startsWith("red\n1\n");
        expectInPage("document.querySelector('.drawer pre').scrollTop > 1000");
        expectStored(card, "/status", "running");
        button("Overview").click();
        button("Stop").click();
        expect(page.locator(".session-link")).not().containsText("Running");
    }

    @Test
    void aFingerDragsACardByItsHandle() {
        List.of("A", "B", "C").forEach(server::create);
        open(
                server.url() + "/workboard",
                TOKEN,
                phone -> phone.setViewportSize(390, 844).setIsMobile(true).setHasTouch(true));
        button("Move A").tap();
        choose("Move down");
        expectLane("todo", "B", "A", "C");
        expectText(".toast", "Moved");

        BoundingBox handle = button("Move C").boundingBox();
        double top = tile("B").boundingBox().y + 3;
        CDPSession screen = page.context().newCDPSession(page);
        screen.send("Input.dispatchTouchEvent", touch("touchStart", handle.x + 10, handle.y + 10));
        screen.send("Input.dispatchTouchEvent", touch("touchMove", handle.x, handle.y - 20));
        screen.send("Input.dispatchTouchEvent", touch("touchMove", handle.x - 40, top));
        screen.send("Input.dispatchTouchEvent", touch("touchEnd", handle.x - 40, top));
        expectLane("todo", "C", "B", "A");
    }

    private static JsonObject touch(String type, double x, double y) {
        return JsonParser.parseString("{type: %s, touchPoints: [{x: %s, y: %s}]}".formatted(type, x, y))
                .getAsJsonObject();
    }
}
