package dev.workboard.web;

import com.microsoft.playwright.options.AriaRole;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PlanningPageTest extends BrowserTest {
    @Test
    @Tag("slow")
    void aWholeShowsItsTreeAndFiltersTheBoard() {
        String epic = server.create("Checkout");
        String story = server.create("Pay <b>by</b> card", "partOf", epic);
        server.create("Card form", "partOf", story);
        server.call("cards.move", "id", server.create("Basket", "partOf", epic), "status", "done");
        server.create("Unrelated");
        open("/workboard/default?card=" + epic);

        expectText("wb-parts", "1 of 2 parts");
        expect(page.locator(".tree .tree a")).hasText("Card form");
        expectText(".tree >> nth=0", "Pay <b>by</b> card");
        expectAccessible();

        role(AriaRole.LINK, "Show on the board").click();
        expect(tile("Unrelated")).hasCount(0);
        expect(tile("Basket")).hasCount(1);
    }

    @Test
    void startingAPlanMakesItsProposedPartsReadyAndLeavesAParkedOne() {
        String goal = server.create("Checkout", "plan", true);
        server.create("Basket", "partOf", goal, "status", "backlog");
        server.call("cards.move", "id", server.create("Vouchers", "partOf", goal), "status", "backlog");
        open("/workboard/default?card=" + goal);

        button("Start the plan").dblclick();

        expectLane("ready", "Basket");
        expectLane("backlog", "Vouchers");
        expect(button("Start the plan")).hasCount(0);
    }

    @Test
    @Tag("slow")
    void aScheduleIsMadeShowsItsNextFiringsAndIsDeleted() {
        open("/workboard/default");
        role(AriaRole.LINK, "Schedules").click();
        button("New schedule").click();
        field("id").fill("report");
        field("cron").fill("9 o'clock");
        field("title").fill("Write the report");
        button("Create").click();
        expectText("dialog .notice", "five fields");
        field("cron").fill("0 9 * * 1");
        button("Create").dblclick();

        expect(role(AriaRole.GROUP, "Schedules").getByText("9:00")).hasCount(3);
        expectAccessible();

        button("Delete report").click();
        button("Delete").click();
        expectText(".tables", "A schedule makes a ready card");
    }
}
