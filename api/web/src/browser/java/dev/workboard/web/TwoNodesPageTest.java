package dev.workboard.web;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.workboard.node.config.DataFolder;
import dev.workboard.server.testing.TestServer;
import dev.workboard.testkit.Postgres;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What happens on one node reaches the pages that are open on another. */
@Tag("slow")
class TwoNodesPageTest extends BrowserTest {
    private TestServer other;

    @BeforeEach
    void startTwoNodes() {
        Map<String, String> shared =
                Map.of(DataFolder.DATABASE_URL, Postgres.get().newStore());
        server.close();
        server = new TestServer(folder.resolve("one"), shared);
        other = new TestServer(folder.resolve("two"), shared);
    }

    @AfterEach
    void stopOtherNode() {
        if (other != null) {
            other.close();
        }
    }

    @Test
    void aRevokedKeysPageIsSignedOutAndItsDialogCloses() {
        open(
                "/workboard",
                other.call("keys.create", "name", "night", "scopes", List.of("write"))
                        .get("token")
                        .asString());
        button("New card").click();
        other.call("keys.revoke", "name", "night");

        expectText("h1", "Sign in");
        expect(page.locator("dialog")).hasCount(0);
    }

    @Test
    void aRedactedSecretLeavesCommentsHistoryAndThePast() {
        String card = other.create("Key hunter2");
        other.call("cards.comment", "id", card, "body", "Also hunter2");
        Page comments = open("/workboard?card=" + card);
        expect(role(AriaRole.REGION, "Comments")).containsText("hunter2");
        Page past = open("/workboard?at=1");
        expectLane("todo", "Key hunter2");
        Page history = open("/workboard?card=" + card);
        button("History").click();
        expectText(".timeline", "hunter2");

        other.call("events.redactText", "text", "hunter2", "reason", "A password.");
        for (Page open : List.of(comments, past, history)) {
            expect(open.locator("body")).not().containsText("hunter2");
        }
        expect(page.locator(".timeline")).containsText(Pattern.compile("Redacted by Owner on .*: A password."));
    }
}
