package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;

import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/** A browser on the home session's page, with helpers for its widgets. */
abstract class WidgetTest extends BrowserTest {
    static final String HOME = "agent:main:main";

    void pin(String name, String html, Object... capabilities) {
        server.plainTool(
                        TOKEN,
                        "show_widget",
                        "name",
                        name,
                        "title",
                        name,
                        "widget_code",
                        html,
                        "pin",
                        true,
                        "capabilities",
                        map(capabilities))
                .ok();
    }

    void openDashboard() {
        open("/workboard?view=dashboard&session=" + HOME);
    }

    Locator widget(String title) {
        return role(AriaRole.REGION, title);
    }

    /** Using this counts as a person's gesture in the widget, as Playwright evaluates with one. */
    FrameLocator inside(String title) {
        return widget(title).frameLocator("iframe").frameLocator("iframe");
    }

    JsonNode stored(String pointer) {
        return server.plain("board.get", "sessionKey", HOME).ok().at(pointer);
    }

    List<String> inbox() {
        return each(server.plain("chat.history", "sessionKey", HOME).ok().get("inbox"), "/text");
    }

    static void soon(ThrowingRunnable assertion) {
        await().untilAsserted(assertion);
    }
}
