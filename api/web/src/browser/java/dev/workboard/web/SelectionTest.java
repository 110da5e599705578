package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Search, selection and moves do what the page says, to the cards that it names. */
@Tag("slow")
class SelectionTest extends BrowserTest {
    @Test
    void oneRuleFindsAndSelectsCardsWhetherTheyAreLoadedOrNot() {
        IntStream.range(0, 60).forEach(i -> server.create("C++ " + i, "status", "done"));
        server.create("Cook", "status", "done", "agentId", "chef");
        server.create("C++ open");
        open("/workboard/default");
        select("Cook");

        page.locator("input[type=search]").fill("chef");
        expectLane("done", "Cook");
        page.locator("input[type=search]").fill("c++");
        expect(lane("done").locator(".count")).hasText("60");
        select("C++ open");
        expectText(".bulk", "1 hidden card");
        button("Select all 61").click();
        expectText(".bulk", "61 selected");
        button("Delete…").click();
        expectText("dialog", "C++ open");
        button("Delete").click();

        await().untilAsserted(() -> assertThat(each(server.call("cards.list").get("cards"), "/title"))
                .containsExactly("Cook"));
    }

    @Test
    void aParentMovesWithItsChildAndQuickKeysDoNotConflict() {
        server.call("boards.upsert", "id", "default", "policy", map());
        String parent = server.create("Parent", "status", "ready");
        String child = server.create("Child", "parents", List.of(parent));
        String quick = server.create("Quick", "status", "todo");
        open("/workboard/default");
        select("Child", "Parent");
        button("Move to").click();
        choose("Done");
        expectStored(child, "/status", "done");

        button("Move Quick").focus();
        page.keyboard().press("ArrowLeft");
        expectLane("backlog", "Quick");
        page.keyboard().press("ArrowLeft");
        expectStored(quick, "/status", "triage");
        expect(page.locator(".toast[data-tone=danger]")).hasCount(0);
    }

    @Test
    void theBoardStaysLiveBesideAFormWhichKeepsAPathAndBelongsToOnePerson() {
        String card = server.create("Edited");
        open("/workboard/default?card=" + card);
        button("Edit").click();
        page.getByText("Session, workspace and limits").click();
        field("workspacePath").fill("/srv/app");
        expect(field("workspaceKind")).hasValue("dir");
        server.create("Meanwhile");
        expect(tile("Meanwhile")).isVisible();

        String other = server.call("keys.create", "name", "other", "scopes", List.of("write"))
                .get("token")
                .asString();
        page.evaluate("token => location.hash = 'token=' + token", other);
        expectInPage("!JSON.stringify(sessionStorage).includes('/srv/app')");
    }

    @Test
    void undoTakesBackTheMoveAndNotTheSearchAndAToastSaysWhereTheCardIs() {
        server.call("boards.upsert", "id", "default", "policy", map());
        String card = server.create("Pay", "status", "todo");
        server.create("Pay later", "scheduledAt", server.now() + 86_400_000);
        open("/workboard/default");
        page.locator("input[type=search]").pressSequentially("pay");
        button("Move Pay").click();
        choose("Move to Triage");
        expectText(".toasts", "to Triage");

        page.keyboard().press("Control+z");
        expectStored(card, "/status", "todo");
        expect(page.locator("input[type=search]")).hasValue("pay");

        button("Move Pay later").click();
        choose("Move to Todo");
        expectText(".toasts", "is in Scheduled, not Todo");
    }

    @Test
    void doneShowsTheLatestFirstAndANameInACommentKeepsItsUnderscores() {
        String first = server.create("First", "status", "todo");
        server.create("Second", "status", "done");
        server.call("cards.comment", "id", first, "body", "Mend __init__ first.");
        server.call("cards.move", "id", first, "status", "done", "position", 99_000);
        open("/workboard/default?card=" + first);

        expectLane("done", "First", "Second");
        expectText(".drawer", "Mend __init__ first.");
    }

    @Test
    void aPhoneShowsTheBoardsNameAndTheInboxsCountWithControlsForAFinger() {
        server.call(
                "boards.upsert",
                "id",
                "default",
                "name",
                "The shop's own board",
                "policy",
                map("budget", map("dayUsd", 50)));
        server.create("Stuck", "status", "blocked");
        open(
                server.url() + "/workboard/default",
                TOKEN,
                options -> options.setViewportSize(390, 800).setHasTouch(true).setIsMobile(true));

        expectText(".page-header .badge", "1");
        expectText(".page-header", "today");
        expectInPage("(name => name.scrollWidth <= name.clientWidth)(document.querySelector('h1 bdi'))");
        assertThat(role(AriaRole.BUTTON, "New card").boundingBox().height).isGreaterThanOrEqualTo(44);
        screenshot("phone");
    }
}
