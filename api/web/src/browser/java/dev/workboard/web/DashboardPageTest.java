package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DashboardPageTest extends WidgetTest {
    private void drag(Locator handle, double across, double down) {
        BoundingBox box = handle.boundingBox();
        page.mouse().move(box.x + 5, box.y + 5);
        page.mouse().down();
        page.mouse().move(box.x + 5 + across, box.y + 5 + down, new Mouse.MoveOptions().setSteps(5));
        page.mouse().up();
    }

    @Test
    void widgetsAreArrangedByPointerAndKeysAndOnlyAChangedOneReloads() {
        pin("a", "<input>");
        pin("b", "<p>one</p>");
        openDashboard();
        inside("a").locator("input").fill("typed");
        drag(widget("a").locator("h2"), 700, 0);
        soon(() -> assertThat(each(stored("/widgets"), "/name")).containsExactly("b", "a"));
        button("Arrange a").press("ArrowLeft");
        soon(() -> assertThat(each(stored("/widgets"), "/name")).containsExactly("a", "b"));
        button("Arrange a").press("Shift+ArrowLeft");
        soon(() -> assertThat(stored("/widgets/0/sizeW").asInt()).isEqualTo(5));
        drag(widget("a").locator(".corner"), -230, 0);
        soon(() -> assertThat(stored("/widgets/0/sizeW").asInt()).isEqualTo(3));

        pin("b", "<p>two</p>");
        expect(inside("b").locator("p")).hasText("two");
        expect(inside("a").locator("input")).hasValue("typed");
    }

    @Test
    void theNativeWidgetsAreLiveAndAnAgentSteersTheOpenPage() {
        String card = server.create("Pay", "status", "ready");
        pin("first", "<p>first</p>");
        server.plainTool(
                        TOKEN,
                        "dashboard",
                        "action",
                        "tab_create",
                        "tabId",
                        "cards",
                        "title",
                        "Cards",
                        "chatDock",
                        "left")
                .ok();
        for (String kind : List.of("card", "mini", "board", "other")) {
            server.plainTool(
                            TOKEN,
                            "dashboard",
                            "action",
                            "widget_put",
                            "name",
                            kind,
                            "tabId",
                            "cards",
                            "pluginKind",
                            "workboard:" + kind,
                            "props",
                            map("cardId", card))
                    .ok();
        }
        open("/workboard");
        role(AriaRole.LINK, "Home of main").click();
        expect(widget("first")).isVisible();
        server.plainTool(TOKEN, "dashboard", "action", "focus_tab", "tabId", "cards")
                .ok();
        expect(page.locator(".docked")).hasAttribute("data-side", "left");
        expect(widget("mini")).containsText("Pay");
        expect(widget("other")).containsText("cannot draw");
        expectAccessible();
        button("Status: Ready").click();
        choose("Move to Review");
        expectLane("review", "Pay");
        server.plainTool(TOKEN, "dashboard", "action", "set_chat_dock", "dock", "hidden")
                .ok();
        expect(page.locator(".chat")).hasCount(0);
        page.getByLabel("Place of the conversation").selectOption("bottom");
        soon(() -> assertThat(stored("/tabs/1/chatDock").asString()).isEqualTo("bottom"));
    }

    @Test
    void theConversationTakesPromptsPinsAWidgetAndIsResetWithoutTheDashboard() {
        open("/workboard?session=" + HOME);
        page.getByLabel("Message the agent").fill("Show me the totals");
        button("Send").click();
        expectText(".message", "Not read yet");
        assertThat(server.plainTool(TOKEN, "session_inbox").text()).contains("Show me the totals");
        server.plainTool(TOKEN, "show_widget", "title", "Totals", "widget_code", "<p>42</p>")
                .ok();
        expect(inside("Totals, in the conversation").locator("p")).hasText("42");
        expect(page.locator(".message")).not().containsText("Not read yet");
        button("Pin to dashboard").click();
        expect(inside("Totals").locator("p")).hasText("42");

        button("Reset the conversation").click();
        expectText("dialog", "The dashboard stays");
        button("Reset").click();
        expect(page.locator(".chat .message, .chat .widget")).hasCount(0);
        expect(widget("Totals")).isVisible();
    }

    @Test
    void aSessionsBoardGetsAnAgentWhoseConversationNoListShows() {
        server.call("boards.upsert", "id", "fleet", "kind", "sessions");
        open("/workboard/fleet");
        button("Board agent").click();
        expectText(".chat", "Sessions board with the id fleet");
        assertThat(server.call("sessionsBoard.read", "boardId", "fleet")
                        .at("/board/sessions/agentSessionKey")
                        .asString())
                .startsWith("agent:main:board-fleet");
        assertThat(server.plain("sessions.list").ok().get("sessions")).isEmpty();
    }
}
