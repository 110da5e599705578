package dev.workboard.web;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Nobody's change is overwritten unseen, and a heartbeat is not a change. */
@Tag("slow")
class ConcurrentChangesTest extends BrowserTest {
    private String claim(String card) {
        return server.call("cards.claim", "id", card, "ownerId", "alpha")
                .get("token")
                .asString();
    }

    private JsonNode board(String id) {
        return server.call("boards.list")
                .get("boards")
                .valueStream()
                .filter(board -> board.get("id").asString().equals(id))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aCardThatWasFinishedDuringTheDragStaysDone() {
        server.create("First", "status", "ready");
        String card = server.create("Second", "status", "ready");
        open("/workboard");
        BoundingBox from = tile("Second").boundingBox();
        BoundingBox to = tile("First").boundingBox();
        page.mouse().move(from.x + 20, from.y + 12);
        page.mouse().down();
        page.mouse().move(to.x + 20, to.y + 4, new Mouse.MoveOptions().setSteps(5));
        expect(page.locator(".dragged")).hasCount(1);
        server.call("cards.complete", "id", card, "token", claim(card), "summary", "Paid.");
        page.mouse().up();

        expectText(".toast", "has gone to Done meanwhile");
        expectLane("done", "Second");
    }

    @Test
    void neitherAHeartbeatNorOnesOwnMoveIsAConflict() {
        String card = server.create("Busy", "status", "ready");
        String other = server.create("Idle");
        String token = claim(card);
        open("/workboard?card=" + card);
        button("Edit").click();
        field("notes").fill("Mind the cents.");
        server.call("cards.heartbeat", "id", card, "token", token);
        button("Save").click();
        expectStored(card, "/notes", "Mind the cents.");
        button("Close the card").click();

        select("Busy", "Idle");
        button("Move Idle").click();
        choose("Move to Backlog");
        expectText(".toast", "Moved");
        server.call("cards.heartbeat", "id", card, "token", token);
        button("Label…").click();
        field("text").fill("bug, ui");
        button("Add label").click();
        expectText(".toast", "Labelled 2 cards");
        assertThat(each(server.card(other).get("labels"), "")).containsExactly("bug", "ui");
    }

    @Test
    void editingABoardKeepsAnothersChangeAndShowsOneToTheSameField() {
        server.call("boards.upsert", "id", "ops", "name", "Ops", "description", "Old");
        open("/workboard/ops");
        expectText("h1", "Ops");
        button("More").click();
        choose("Edit board…");
        field("name").fill("Mine");
        field("description").fill("");
        server.call("boards.upsert", "id", "ops", "name", "Theirs", "color", "red");
        button("Save").click();
        expectText("dialog .notice", "Name is now “Theirs”");

        button("Save").click();
        expectText("h1", "Mine");
        assertThat(board("ops").get("color").asString()).isEqualTo("red");
        assertThat(board("ops").has("description")).isFalse();
    }

    @Test
    void anothersColumnsAreNotReplacedUnseen() {
        JsonNode columns =
                server.call("boards.upsert", "id", "fleet", "kind", "sessions").at("/board/sessions/columns");
        open("/workboard/fleet");
        button("Columns and rules").click();
        page.locator(".spec").first().getByLabel("Name").fill("Mine");
        ((ObjectNode) columns.get(0)).put("label", "Theirs");
        server.call("sessionsBoard.update", "boardId", "fleet", "patch", map("columns", columns));
        button("Save").click();

        expectText("dialog .notice", "“Theirs”");
        assertThat(board("fleet").at("/sessions/columns/0/label").asString()).isEqualTo("Theirs");
    }

    @Test
    void twoBoardsWhoseNamesGiveOneIdStayTwo() {
        open("/workboard");
        expectText("h1", "All boards");
        button("New board").click();
        field("name").fill("営業");
        server.call("boards.upsert", "id", "board", "name", "開発");
        button("Create board").click();

        expectText("h1", "営業");
        assertThat(board("board").get("name").asString()).isEqualTo("開発");
        assertThat(board("board-2").at("/orchestration/autoPromote").asBoolean())
                .isTrue();
    }

    @Test
    void signingOutEndsTheOtherTabsAndTheirDialogs() {
        Page first = open("/workboard");
        expectText(".lights", "Live");
        page = first.context().newPage();
        page.navigate(server.url() + "/workboard");
        button("New card").click();
        Page second = page;

        page = first;
        button("Settings").click();
        choose("Sign out");
        expect(second.locator("h1")).hasText("Sign in to Workboard");
        expect(second.locator("dialog")).hasCount(0);
    }
}
