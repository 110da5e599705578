package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.IntStream;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Controls stay in reach, and what the page shows stays true after a lost connection. */
@Tag("slow")
class PageDetailsTest extends WidgetTest {
    private static final LocatorAssertions.IsInViewportOptions WHOLLY =
            new LocatorAssertions.IsInViewportOptions().setRatio(1);

    @Test
    void manyTabsLeaveTheirMenuInSightAndACardWidgetTakesAShortId() {
        String card = server.create("Pay");
        server.plainTool(
                        TOKEN,
                        "dashboard",
                        "action",
                        "widget_put",
                        "name",
                        "card",
                        "pluginKind",
                        "workboard:card",
                        "props",
                        map("cardId", card.substring(0, 8)))
                .ok();
        IntStream.range(0, 12)
                .forEach(i -> server.plainTool(
                                TOKEN,
                                "dashboard",
                                "action",
                                "tab_create",
                                "tabId",
                                "tab" + i,
                                "title",
                                "A tab with a rather long title " + i)
                        .ok());
        openDashboard();

        expect(widget("card")).containsText("Pay");
        expect(button("Tabs")).isInViewport(WHOLLY);
    }

    @Test
    void theDrawerLeavesTheTimeSliderFree() {
        String card = server.create("Pay");
        open("/workboard/default?card=" + card + "&at=" + head());
        expectText(".drawer h2", "Pay");

        BoundingBox back = role(AriaRole.LINK, "Back to now").boundingBox();
        assertThat(back.x + back.width).isLessThan(page.locator(".drawer").boundingBox().x);
    }

    @Test
    void aLongOptionFitsTheInboxAndAnAnswersDraftStaysWithItsQuestion() {
        String card = server.create("Deploy", "status", "ready");
        ask(card, "Which port?", "x".repeat(150));
        open(server.url() + "/workboard?view=inbox", TOKEN, phone -> phone.setViewportSize(390, 844));
        expect(button("x".repeat(150))).isInViewport(WHOLLY);
        page.getByLabel("Or write an answer").fill("8080");

        server.call("cards.answer", "id", card, "answer", "443");
        ask(card, "Which host?", "Any");
        expectText(".inbox", "Which host?");
        expect(page.getByLabel("Or write an answer")).hasValue("");
    }

    private void ask(String card, String question, String option) {
        server.tool(TOKEN, "coder", "claim", "id", card).ok();
        server.tool(TOKEN, "coder", "ask", "id", card, "question", question, "options", List.of(option, "Other"))
                .ok();
    }

    @Test
    void aWidgetLosesTextThatWasRedactedWhileOfflineAndNoLongerSaysThatItIsOffline() throws IOException {
        pin("note", "<p>hunter2hunter2</p>");
        pin("poll", "<button onclick='openclaw.state.emit(Date.now())'>Vote</button>");
        try (Relay network = new Relay(
                ServerSocketFactory.getDefault(), () -> URI.create(server.url()).getPort())) {
            open(
                    "http://127.0.0.1:" + network.port() + "/workboard?view=dashboard&session=" + HOME,
                    TOKEN,
                    options -> {});
            expect(inside("note").locator("p")).hasText("hunter2hunter2");
            network.dropsAnswers = true;
            expectText(".lights", "Offline");
            inside("poll").locator("button").click();
            expect(widget("poll")).containsText("not connected");
            network.mend();
            expectText(".lights", "Live");
            expect(widget("poll")).not().containsText("not connected");

            network.dropsAnswers = true;
            server.call("events.redactText", "text", "hunter2hunter2", "reason", "A password.");
            network.mend();
            expect(inside("note").locator("p")).hasText("This widget was redacted.");
            // The widget's own script has failed while it was offline.
            errors.removeIf(error -> error.contains("not connected"));
        }
    }
}
