package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** History, the activity feed and time travel show the whole past, and nothing else. */
@Tag("slow")
class PastPagesTest extends BrowserTest {
    @Test
    void theFeedFiltersTheWholeLogAndNamesDeletedCards() {
        String early = server.create("Early", "status", "ready");
        server.tool(TOKEN, "rare", "claim", "id", early).ok();
        server.call("cards.move", "id", early, "status", "done");
        server.call("cards.delete", "id", server.create("Vanished"));
        String busy = server.create("Busy", "status", "ready");
        String token = server.call("cards.claim", "id", busy, "ownerId", "alpha")
                .get("token")
                .asString();
        for (int beat = 0; beat < 510; beat++) {
            server.call("cards.heartbeat", "id", busy, "token", token);
        }
        server.call("cards.comment", "id", busy, "body", "After the beats");
        open("/workboard?view=activity");
        expectText(".feed", "Early");
        expect(page.locator(".feed")).not().containsText("Claim renewed");

        button("Heartbeats").click();
        expect(page.locator(".feed")).not().containsText("Early");
        expect(page.getByLabel("Actor")).containsText("rare");
        page.getByLabel("Kind of event").selectOption("finished");
        expect(page.locator(".feed li")).hasText(new Pattern[] {Pattern.compile("Early")});
        page.getByLabel("Kind of event").selectOption("");
        page.getByLabel("Search cards").fill("vanish");
        expect(page.locator(".feed span > a")).hasText(new String[] {"Vanished", "Vanished"});

        open("/workboard?card=" + busy);
        button("History").click();
        expectText(".timeline", "After the beats");
        expectText(".drawer .check", "Show 510 heartbeats");
    }

    @Test
    void timeTravelShowsThePastsNamesAndAuthorsAndOffersNoChange() {
        server.call("boards.upsert", "id", "ops", "name", "Then");
        server.call("boards.upsert", "id", "crew", "name", "Crew", "kind", "sessions");
        String card = server.create("Pay", "boardId", "ops");
        server.tool(TOKEN, "alpha", "comment", "id", card, "body", "Early words")
                .ok();
        long then = head();
        server.call("boards.upsert", "id", "ops", "name", "Now");
        server.call("cards.comment", "id", card, "body", "Later words");
        server.create("Later", "boardId", "ops");
        open("/workboard/ops?card=" + card + "&at=" + then, TOKEN);
        page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));

        expectText("h1", "Then");
        expect(page.locator(".places [aria-current] .count")).hasText("1");
        expect(role(AriaRole.REGION, "Comments").locator("li"))
                .hasText(new Pattern[] {Pattern.compile("alpha[^$]*Early words")});
        button("More about the card").click();
        choose("Copy link");
        assertThat((String) page.evaluate("navigator.clipboard.readText()")).contains("at=" + then);
        button("Close the card").click();
        button("More").click();
        expect(page.getByRole(AriaRole.MENU)).not().containsText("Archive");
        page.keyboard().press("Escape");

        role(AriaRole.LINK, "Crew").click();
        expectText("main", "Sessions have no past");
        expectText(".time-slider", "Read-only");
    }

    @Test
    void throughputCountsACardOnceHoweverOftenItWasFinished() {
        String card = server.create("Twice");
        for (String status : List.of("done", "todo", "done")) {
            server.call("cards.move", "id", card, "status", status);
        }
        String reopened = server.create("Reopened");
        for (String status : List.of("done", "todo")) {
            server.call("cards.move", "id", reopened, "status", status);
        }
        open("/workboard?view=charts");
        expectText(".charts", "1 card finished");
    }
}
