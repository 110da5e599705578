package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The page says what it knows while bytes get lost, and repeats nothing. */
@Tag("slow")
class BadNetworkTest extends BrowserTest {
    private Relay network;
    private String card;

    @BeforeEach
    void openThroughRelay() throws IOException {
        card = server.create("Pay", "status", "ready");
        network = new Relay(
                ServerSocketFactory.getDefault(), () -> URI.create(server.url()).getPort());
        open("http://127.0.0.1:" + network.port() + "/workboard", TOKEN, options -> {});
        expectLane("ready", "Pay");
    }

    @AfterEach
    void closeRelay() throws IOException {
        network.close();
    }

    @Test
    void aMoveThatNeverArrivesShowsAsPendingAndThenGoesBack() throws IOException {
        network.dropsRequests = true;
        network.dropsAnswers = true;
        button("Move Pay").click();
        choose("Move to Done");
        expect(tile("Pay")).containsText("Saving…");
        expectText(".lights", "Offline");

        network.mend();
        expectText(".lights", "Live");
        expectLane("ready", "Pay");
        expectStored(card, "/status", "ready");
    }

    @Test
    void creatingAgainAfterALostAnswerMakesOneCard() throws IOException {
        button("New card").click();
        field("title").fill("Once");
        network.dropsAnswers = true;
        button("Create card").click();
        await().until(() -> server.call("cards.list").get("cards").size() == 2);
        network.mend();
        expectText("dialog .notice", "nothing is done twice");
        expectText(".lights", "Live");

        button("Create card").click();
        role(AriaRole.LINK, "Open").click();
        expectText(".drawer h2", "Once");
        assertThat(each(server.call("cards.list").get("cards"), "/title")).containsExactlyInAnyOrder("Pay", "Once");
    }

    @Test
    void aDraftKeepsItsRequestIdAcrossAReload() throws IOException {
        button("New card").click();
        field("title").fill("Once");
        network.dropsAnswers = true;
        button("Create card").click();
        await().until(() -> server.call("cards.list").get("cards").size() == 2);
        network.mend();
        page.reload();
        expectText(".lights", "Live");

        button("New card").click();
        button("Create card").click();
        expectText(".toasts", "Created");
        assertThat(server.call("cards.list").get("cards")).hasSize(2);
    }

    @Test
    void aSecretThatWasRedactedWhileOfflineLeavesTheOpenForm() throws IOException {
        server.call("cards.update", "id", card, "patch", map("notes", "Use hunter2hunter2 here"));
        tile("Pay").locator("> a").click();
        expectText(".drawer", "hunter2hunter2");
        button("Edit").click();
        field("notes").fill("Use hunter2hunter2 here, and hurry");
        network.dropsAnswers = true;
        server.call("events.redactText", "text", "hunter2hunter2", "reason", "A password.");
        network.mend();

        expect(field("notes")).hasValue("Use [redacted] here, and hurry");
        button("Save").click();
        expectStored(card, "/notes", "Use [redacted] here, and hurry");
    }

    @Test
    void aNewTabIsMadeOnceAfterALostAnswer() throws IOException {
        String session = "agent:main:main";
        server.plain("sessions.create", "key", session).ok();
        server.plain(
                        "board.update",
                        "sessionKey",
                        session,
                        "ops",
                        List.of(map("kind", "tab_create", "tabId", "first", "title", "First")))
                .ok();
        page.navigate("http://127.0.0.1:" + network.port() + "/workboard?view=dashboard&session=" + session);
        button("Tabs").click();
        choose("New tab…");
        field("title").fill("Once");
        network.dropsAnswers = true;
        button("Save").click();
        await().until(() -> server.plain("board.get", "sessionKey", session)
                        .ok()
                        .get("tabs")
                        .size()
                == 2);
        network.mend();
        expectText("dialog .notice", "nothing is done twice");
        expectText(".lights", "Live");

        button("Save").click();
        expect(page.locator("dialog")).hasCount(0);
        assertThat(server.plain("board.get", "sessionKey", session).ok().get("tabs"))
                .hasSize(2);
    }

    @Test
    void goingBackToNowWhileOfflineDoesNotShowThePastAsThePresent() {
        button("Time travel").click();
        expectText(".time-slider", "Read-only");
        expectLane("ready", "Pay");
        network.dropsAnswers = true;
        role(AriaRole.LINK, "Back to now").click();
        expect(page.locator(".tile")).hasCount(0);
    }

    @Test
    void aViewThatCannotBeFetchedSaysSo() {
        page.route("**/fleet-page.js", Route::abort);
        page.navigate(page.url() + "?view=fleet");
        expectText("main .notice", "Reload the page");
    }

    @Test
    void aViewOpensAlthoughTheNetworkWasGoneWhenItWasFetchedInAdvance() {
        page.route("**/fleet-page.js", Route::abort);
        page.waitForConsoleMessage(
                new Page.WaitForConsoleMessageOptions()
                        .setPredicate(message -> message.location().contains("fleet-page.js")),
                page::reload);
        page.unrouteAll();

        expectText(".lights", "Live");
        role(AriaRole.LINK, "Fleet").click();
        expectText("main h1", "Fleet");
    }
}
