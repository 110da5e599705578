package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Widgets from their request to their removal, in the shapes in which agents write them. */
@Tag("slow")
class WidgetLifeTest extends WidgetTest {
    private void show(String title, String html) {
        server.plainTool(TOKEN, "show_widget", "title", title, "widget_code", html)
                .ok();
    }

    private void dashboard(String action, Object... more) {
        server.plainTool(
                        TOKEN,
                        "dashboard",
                        Stream.concat(Stream.of("action", action), Stream.of(more))
                                .toArray())
                .ok();
    }

    @Test
    void aRejectionIsUndoneAndAGrantRevoked() {
        server.plainTool(
                        TOKEN,
                        "show_widget",
                        "title",
                        "count",
                        "pin",
                        true,
                        "size",
                        "sm",
                        "widget_code",
                        "<p>7</p>",
                        "capabilities",
                        map("tools", List.of("workboard.stats")))
                .ok();
        open(server.url() + "/workboard?session=" + HOME, TOKEN, laptop -> laptop.setViewportSize(1280, 800));
        expect(button("Reject")).isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(1));
        button("Reject").dblclick();
        button("Reconsider").click();
        button("Allow").click();
        expect(inside("count").locator("p")).hasText("7");

        button("Arrange count").click();
        choose("Revoke its grant…");
        button("Revoke").click();
        expect(widget("count")).containsText("was not allowed");
        expect(page.locator("iframe, .toast")).hasCount(0);
        assertThat(each(server.call("events.read").get("events"), "/type"))
                .containsSubsequence("WidgetRejectionWithdrawn", "WidgetGrantRevoked");
    }

    @Test
    void anUnpinnedWidgetIsListedSubmitsItsFormAndAsksBeforeItReplacesAnother() {
        show(
                "Poll",
                "<form onsubmit='openclaw.state.emit(this.answer.value)'><input name=answer><button>Vote</button></form>");
        open("/workboard");
        role(AriaRole.LINK, "Home of main").click();
        inside("Poll, in the conversation").locator("input").fill("yes");
        inside("Poll, in the conversation").locator("button").click();
        soon(() -> assertThat(inbox()).singleElement().asString().contains("yes"));

        server.plainTool(TOKEN, "show_widget", "title", "Poll", "pin", true, "widget_code", "<p>kept</p>")
                .ok();
        button("Pin to dashboard").first().click();
        expectText("dialog", "has a widget of this title already");
        button("Cancel").click();
        expect(inside("Poll").locator("p")).hasText("kept");
    }

    @Test
    void updatesOfAPinnedWidgetKeepTheUnpinnedOnesAndAPersonsSize() {
        show("Loose", "<p>loose</p>");
        for (int update = 0; update < 34; update++) {
            server.plainTool(
                            TOKEN,
                            "show_widget",
                            "name",
                            "live",
                            "title",
                            "Live",
                            "pin",
                            true,
                            "size",
                            "sm",
                            "widget_code",
                            "<p>" + update + "</p>")
                    .ok();
            if (update == 0) {
                dashboard("widget_resize", "name", "live", "sizeW", 9, "sizeH", 5);
            }
        }
        assertThat(stored("/widgets/0/sizeW").asInt()).isEqualTo(9);
        assertThat(each(server.plain("chat.history", "sessionKey", HOME).ok().get("widgets"), "/title"))
                .contains("Loose");
    }

    @Test
    void automaticHeightSuitsContentThatFillsItsFrameOrIsPositioned() {
        pin("filling", "<div style='height:100vh;margin:8px 0'>all</div>");
        pin("drawn", "<canvas style='position:absolute' width=200 height=500></canvas>");
        openDashboard();
        expect(inside("filling").locator("div")).hasText("all");
        expectInPage("document.querySelector('[aria-label=drawn] iframe')?.offsetHeight >= 500");
        page.waitForTimeout(500); // Growth without end would show by now.
        assertThat(widget("filling").boundingBox().height).isLessThan(450);
    }

    @Test
    void widgetsLoadAfterARestartAndForgetAFailedRead() {
        pin(
                "count",
                "<p></p><script>setInterval(async () => { document.querySelector('p').textContent = (await openclaw.data.read('workboard.stats')).total }, 600)</script>",
                "tools",
                List.of("workboard.stats"));
        openDashboard();
        button("Allow").click();
        expect(inside("count").locator("p")).hasText("0");

        restartServer();
        server.create("One");
        pin("later", "<p>later</p>");
        expect(inside("later").locator("p")).hasText("later");
        expect(inside("count").locator("p")).hasText("1");
        expect(page.locator(".widget .notice")).hasCount(0);
        errors.removeIf(
                error -> error.contains("connect") || error.contains("ticket") || error.contains("shutting down"));
    }

    @Test
    void aWidgetFollowsTheChosenThemeAndNotTheSystems() {
        pin("themed", "<p>text</p>");
        open(
                server.url() + "/workboard?view=dashboard&session=" + HOME,
                TOKEN,
                system -> system.setColorScheme(ColorScheme.LIGHT));
        expect(inside("themed").locator("html")).hasCSS("color-scheme", "light");
        button("Settings").click();
        choose("Dark theme");
        expect(widget("themed").frameLocator("iframe").locator("html")).hasCSS("color-scheme", "dark");
        expect(inside("themed").locator("html")).hasCSS("color-scheme", "dark");
    }

    @Test
    void nativeWidgetsNameTheirBoardAndAdmitWhatIsGone() {
        server.call("boards.upsert", "id", "ops", "name", "Operations");
        String card = server.create("Old", "status", "ready");
        server.call("cards.archive", "id", card);
        dashboard("widget_put", "name", "named", "pluginKind", "workboard:mini", "props", map("boardId", "ops"));
        dashboard("widget_put", "name", "typo", "pluginKind", "workboard:board", "props", map("boardId", "opz"));
        dashboard("widget_put", "name", "card", "pluginKind", "workboard:card", "props", map("cardId", card));
        openDashboard();

        expect(widget("named")).containsText("Operations");
        expect(widget("typo")).containsText("There is no board “opz”");
        expect(widget("card")).containsText("Archived");
        expect(widget("card")).not().containsText("Ready");
    }

    @Test
    void tabsShowWhatAwaitsADecisionStaySelectedAndAskBeforeTheyGo() {
        pin("asking", "<p>a</p>", "tools", List.of("prompt"));
        dashboard("tab_create", "tabId", "more", "title", "Extra");
        openDashboard();
        Locator tabs = role(AriaRole.NAVIGATION, "Tabs");
        expect(tabs.locator("[aria-current] .chip")).hasText("1");
        button("Tabs").click();
        choose("Move tab right");
        expect(tabs.locator("a").last()).hasAttribute("aria-current", "page");

        role(AriaRole.LINK, "Extra").click();
        expect(role(AriaRole.LINK, "Dashboard")).hasAttribute("aria-current", "page");
        button("Tabs").click();
        choose("Delete tab…");
        button("Delete tab").click();
        soon(() -> assertThat(stored("/tabs")).hasSize(1));
    }

    @Test
    void draggingAWidgetToTheEdgeScrolls() {
        for (int index = 0; index < 10; index++) {
            pin("w" + index, "<div style='height:200px'></div>");
        }
        openDashboard();
        widget("w0").locator("h2").hover();
        page.mouse().down();
        page.mouse().move(500, 890, new Mouse.MoveOptions().setSteps(3));
        expectInPage(
                "(({scrollTop, scrollHeight, clientHeight}) => scrollTop > 500 && scrollTop + clientHeight > scrollHeight - 5)(document.querySelector('.scroller'))");
        page.mouse().up();
        soon(() -> assertThat(each(stored("/widgets"), "/name").indexOf("w0")).isGreaterThan(7));
    }
}
