package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CardDrawerTest extends BrowserTest {
    @Test
    void ofTwoBrowsersTheSecondToSaveSeesTheConflictAndKeepsItsText() {
        String card = server.create("Plan", "notes", "Old");
        Page first = open("/workboard?card=" + card);
        button("Edit").click();
        field("notes").fill("Typed with **care**");

        open("/workboard?card=" + card);
        button("Edit").click();
        field("title").fill("Better plan");
        button("Save").click();
        expectText(".drawer h2", "Better plan");

        page = first;
        button("Save").click();
        expectText(".drawer [role=alert]", "Better plan");
        expect(field("notes")).hasValue("Typed with **care**");
        assertThat(server.card(card).get("notes").asString()).isEqualTo("Old");
        button("Save my changes anyway").click();
        expectText(".markdown strong", "care");
        expectLane("todo", "Better plan");
    }

    @Test
    void aCardGetsAParentACommentAndAFileAndSaysWhyItWaits() throws IOException {
        server.create("Lay the foundation");
        String card = server.create("Build the walls", "status", "ready");
        open("/workboard");
        tile("walls").locator("a").click();
        button("Parent").click();
        page.getByLabel("Find a card").fill("found");
        page.locator("dialog").getByText("Lay the foundation").click();
        expect(page.locator(".graph a")).hasText(new String[] {"Lay the foundation", "Build the walls"});
        expect(role(AriaRole.REGION, "Why it is not starting")).containsText("Lay the foundation");
        page.getByLabel("Add a comment").fill("Bricks are here.");
        button("Comment").click();
        expect(role(AriaRole.REGION, "Comments").locator(".actor")).containsText("Owner");
        expectAccessible();
        button("Unlink Lay the foundation").click();
        expect(page.locator(".graph")).hasCount(0);

        button("Evidence").click();
        byte[] content = {0, (byte) 255, 10};
        page.locator("[type=file]").setInputFiles(new FilePayload("plan.bin", "application/octet-stream", content));
        assertThat(Files.readAllBytes(
                        page.waitForDownload(() -> button("Download plan.bin").click())
                                .path()))
                .isEqualTo(content);
        page.keyboard().press("Escape");
        expect(tile("walls").locator("a")).isFocused();
        assertThat(page.url()).doesNotContain(card);
    }

    @Test
    void openLinksASessionAndClearsTheScheduleAndAnUnresolvedLinkHoldsStartBack() {
        String card = server.create("By hand", "scheduledAt", System.currentTimeMillis() + 86_400_000);
        open("/workboard?card=" + card);
        button("Open").click();
        expectText("h1", "By hand");
        expectStored(card, "/status", "todo");
        expectStored(card, "/metadata/automation/scheduledAt", "");
        expectStored(card, "/execution/mode", "manual");

        card = server.create("Linked", "sessionKey", "agent:alpha:gone");
        open("/workboard?card=" + card);
        expectText(".session-link", "Session unavailable");
        expect(button("Start")).isDisabled();
        server.call("cards.update", "id", card, "sessionKey", "global");
        expectText(".session-link", "Session link ambiguous");
        button("Edit").click();
        page.getByText("Session, workspace and limits").click();
        field("sessionKey").fill("");
        button("Save").click();
        expect(button("Start")).isEnabled();
    }

    @Test
    void historyShowsWhoChangedWhatAndTheBoardAsItWas() throws IOException {
        String card = server.create("First title");
        server.call("cards.update", "id", card, "title", "Second title");
        server.tool(TOKEN, "alpha", "claim", "id", card).ok();
        server.tool(TOKEN, "alpha", "complete", "id", card, "summary", "Done.").ok();
        open("/workboard?card=" + card);
        button("History").click();
        expect(page.locator(".timeline > li").nth(1))
                .containsText(Pattern.compile("Owner.*First title\\s*→\\s*Second title", Pattern.DOTALL));
        expect(page.locator(".timeline > li").last()).containsText("alpha");
        expectAccessible();
        button("Close the card").click();

        button("Time travel").click();
        role(AriaRole.SLIDER, "Moment").fill("1");
        expectLane("todo", "First title");
        expectText(".time-slider", "Read-only");
        expect(button("New card")).hasCount(0);
        expectAccessible();
        button("More").click();
        assertThat(page.waitForDownload(() -> choose("Export as CSV")).path())
                .content()
                .contains("\"First title\",\"todo\"");
        role(AriaRole.LINK, "Back to now").click();
        expectLane("done", "Second title");

        role(AriaRole.LINK, "Activity").click();
        page.getByLabel("Kind of event").selectOption("claims");
        expect(page.locator(".feed li")).containsText(new String[] {"Card claimed"});
        expect(page.locator(".feed li")).hasCount(1);
        expectAccessible();
        role(AriaRole.LINK, "Charts").click();
        expect(role(AriaRole.FIGURE, "Throughput")).containsText("1 card finished");
        expectAccessible();
    }

    @Test
    void markupAndScriptAddressesStayTextEverywhere() {
        String evil = "<img src=x onerror=window.hit=1>";
        String script = "javascript:window.hit=1";
        String notes = evil + "\n\n<script>window.hit=1</script>\n\n[link](" + script + ") ![image](" + script + ") <"
                + script + ">";
        server.call(
                "boards.upsert",
                "id",
                "default",
                "name",
                evil,
                "description",
                evil,
                "icon",
                evil,
                "color",
                "red;position:fixed",
                "automationJobId",
                evil);
        String card = server.create(
                evil,
                "notes",
                notes,
                "labels",
                evil,
                "agentId",
                evil,
                "sourceUrl",
                script,
                "taskId",
                evil,
                "sessionKey",
                evil);
        server.call("cards.comment", "id", card, "body", notes);
        server.call("cards.link", "id", card, "url", script, "title", evil);
        server.call("cards.proof", "id", card, "label", evil, "command", evil, "url", script, "note", evil);
        server.call("cards.artifact", "id", card, "label", evil, "url", script, "path", evil);
        server.call("cards.attachments.add", "id", card, "fileName", evil, "note", evil, "contentBase64", "eA==");
        server.call("cards.workerLog", "id", card, "message", evil);
        server.call("boards.upsert", "id", "fleet", "kind", "sessions");
        server.call(
                "sessions.report",
                "sessions",
                List.of(map(
                        "key",
                        evil,
                        "label",
                        evil,
                        "lastMessagePreview",
                        "`" + evil + "`",
                        "observerDigest",
                        map("health", "stuck", "headline", evil),
                        "pullRequests",
                        List.of(map("number", 1, "state", "open", "url", script, "title", evil)),
                        "people",
                        List.of(map("id", evil, "label", evil, "avatarUrl", script)))));

        open("/workboard/default?card=" + card);
        for (String tab : List.of("Overview", "Runs", "Evidence", "History")) {
            button(tab).click();
            expectInert(".drawer .body", evil);
        }
        for (Map.Entry<String, String> view : Map.of(
                        "default?view=list", "tbody", "default?view=activity", ".feed", "fleet", ".tile")
                .entrySet()) {
            page.navigate(server.url() + "/workboard/" + view.getKey());
            expectInert(view.getValue(), evil);
        }
        assertThat(page.navigate(server.url() + "/workboard").headerValue("Content-Security-Policy"))
                .contains("default-src 'none'", "require-trusted-types-for")
                .doesNotContain("unsafe");
    }

    private void expectInert(String selector, String text) {
        expectText(selector, text);
        expect(page.locator("img[src=x], body script, [href^=javascript i], [src^=javascript i]"))
                .hasCount(0);
        assertThat(page.evaluate("window.hit")).isNull();
    }
}
