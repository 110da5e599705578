package dev.workboard.web;

import static dev.workboard.testkit.JsonValues.map;

import com.microsoft.playwright.options.AriaRole;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FleetPageTest extends BrowserTest {
    @Test
    void anAdminMakesARunnerKeySeesItsRunAndRevokesIt() {
        server.call("boards.upsert", "id", "default", "orchestration", map("autoDispatch", true));
        open("/workboard");
        role(AriaRole.LINK, "Fleet").click();
        button("New key").click();
        field("name").fill("build-box");
        field("kind").selectOption("runner");
        button("Create").click();
        expectText("dialog .notice", "A runner key needs the agents");
        field("agents").fill("coder");
        button("Create").dblclick();
        String key = page.getByLabel("Copy it now").inputValue();
        button("Done").click();

        server.create("Fix <b>the</b> login", "status", "ready");
        server.rpc(
                        key,
                        "runners.sync",
                        "instance",
                        "one",
                        "sequence",
                        1,
                        "slots",
                        4,
                        "host",
                        "box",
                        "waitSeconds",
                        10,
                        "agents",
                        List.of(map("id", "coder", "engine", "claude", "skills", List.of("java"), "isolated", true)))
                .ok();
        expect(role(AriaRole.GROUP, "Runners")).containsText("1 of 4");
        expect(role(AriaRole.GROUP, "Runners")).containsText("Fix <b>the</b> login");
        expect(role(AriaRole.GROUP, "Agents")).containsText("On runners, isolated");
        expectAccessible();

        button("Revoke build-box").click();
        button("Revoke").click();
        expectText(".tables", "None is connected.");
    }

    @Test
    void aLimitedKeyWorksOnItsBoardAndIsOfferedNothingElse() {
        server.create("Theirs", "boardId", "other");
        server.create("Ours", "boardId", "own");
        open(
                server.url() + "/workboard/own",
                server.call("keys.create", "name", "team", "scopes", "write", "boards", "own")
                        .get("token")
                        .asString(),
                options -> {});

        tile("Ours").click();
        expectText(".drawer", "Ours");
        expect(page.locator("body")).not().containsText(Pattern.compile("Theirs|other|Fleet|Time travel|limited to"));
    }
}
