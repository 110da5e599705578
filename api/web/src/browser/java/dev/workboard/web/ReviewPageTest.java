package dev.workboard.web;

import static dev.workboard.server.testing.TestServer.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.workboard.server.testing.TestRepository;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewPageTest extends BrowserTest {
    @TempDir
    Path outside;

    @Test
    void aChangeIsReadSentBackAndApproved() throws IOException {
        TestRepository app = new TestRepository(outside);
        server.close();
        server = new TestServer(folder, app.configure(folder, app.checkout));
        server.call(
                "boards.upsert",
                "id",
                "default",
                "orchestration",
                map("autoDispatch", true),
                "policy",
                map("repository", "app", "review", "human"));
        app.check("echo All is well.");
        app.script("Greet", "work", """
                printf '// Says hello.\\nexport function greet(name) {\\n  return "<img src=x onerror=alert(%s)>" + name;\\n}\\n' $run >greet.js
                echo two >shared.txt; head -c 9 /dev/zero >logo.png; tool complete '"summary": "It **greets** now."'""");
        String card = server.create("Greet", "status", "ready", "agentId", "coder");
        open("/workboard");
        expect(tile("Greet")).containsText("Awaits review");
        button("Move Greet").click();
        choose("Move to Done");
        expectText(".toast", "awaits the approval of a person");

        role(AriaRole.LINK, "Inbox 1").click();
        role(AriaRole.LINK, "Review").click();
        expect(page.locator("[data-token=keyword]").first()).hasText("export");
        expect(page.locator(".diff").first()).containsText("<img src=x onerror=alert(1)>");
        expectText(".drawer", "This is a binary file.");
        expect(role(AriaRole.REGION, "Checks")).containsText("All is well.");
        expectAccessible();
        page.getByLabel("Review comment").fill("Count to two.");
        button("Request changes").click();

        expect(page.locator(".diff").first()).containsText("alert(2)");
        expect(role(AriaRole.REGION, "Earlier rounds")).containsText("Count to two.");
        button("Approve").waitFor();
        button("Approve").dblclick();
        assertThat(page.waitForDownload(() -> button("Download the receipt").click())
                        .path())
                .content()
                .contains("in-toto");
        assertThat(app.landed()).containsExactly(card);
    }
}
