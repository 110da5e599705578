package dev.workboard.web;

import com.microsoft.playwright.options.AriaRole;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Typed text is kept until it is sent, or until the user gives it up. */
@Tag("slow")
class DraftsTest extends WidgetTest {
    @Test
    void aCommentAndAnEditOutlastOtherTabsAndCards() {
        String card = server.create("First");
        server.create("Second");
        open("/workboard?card=" + card);
        page.getByLabel("Add a comment").fill("Half a thought");
        button("History").click();
        button("Overview").click();
        expect(page.getByLabel("Add a comment")).hasValue("Half a thought");

        button("Edit").click();
        field("notes").fill("Half a plan");
        role(AriaRole.LINK, "Second").click();
        expectText(".drawer h2", "Second");
        server.call("cards.update", "id", card, "patch", Map.of("notes", "Their plan"));
        role(AriaRole.LINK, "First").click();
        expect(field("notes")).hasValue("Half a plan");
        expectText(".drawer .notice", "Their plan");
    }

    @Test
    void aNewCardOutlastsEscapeAndAReloadButNotCancel() {
        open("/workboard");
        button("New card").click();
        field("title").fill("Nearly");
        page.keyboard().press("Escape");
        expect(page.locator("dialog")).hasCount(0);
        page.reload();
        button("New card").click();
        expect(field("title")).hasValue("Nearly");

        button("Cancel").click();
        button("New card").click();
        expect(field("title")).hasValue("");
    }

    @Test
    void aMessageOutlastsHidingTheChatAndADialogAsksOrExplains() {
        pin("a", "<p>a</p>");
        open("/workboard?view=split&session=" + HOME);
        page.getByLabel("Message the agent").fill("Wait");
        role(AriaRole.LINK, "Dashboard").click();
        role(AriaRole.LINK, "Split").click();
        expect(page.getByLabel("Message the agent")).hasValue("Wait");

        button("Tabs").click();
        choose("New tab…");
        field("title").fill(" ");
        button("Save").click();
        expect(page.locator("dialog .notice")).containsText(Pattern.compile("[Tt]itle"));
        expect(page.locator("dialog .notice")).not().containsText("ops[");
        page.keyboard().press("Escape");
        button("Discard").click();
        expect(page.locator("dialog")).hasCount(0);
    }
}
