package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a server and browsers, and fails it if a page throws or breaks its content security policy. */
abstract class BrowserTest extends ServerTest {
    final List<String> errors = new ArrayList<>();
    private final List<BrowserContext> contexts = new ArrayList<>();

    /** The page that the helpers below work on: the one opened last. */
    Page page;

    Page open(String path) {
        return open(path, TOKEN);
    }

    Page open(String path, String token) {
        return open(server.url() + path, token, options -> {});
    }

    Page open(String url, String token, Consumer<Browser.NewContextOptions> device) {
        PlaywrightAssertions.setDefaultAssertionTimeout(20_000);
        Browser.NewContextOptions options = new Browser.NewContextOptions()
                .setViewportSize(1600, 900)
                .setLocale("en-US")
                .setTimezoneId("UTC");
        device.accept(options);
        BrowserContext context = Chromium.get().newContext(options);
        contexts.add(context);
        context.setDefaultTimeout(20_000);
        page = context.newPage();
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")
                    || message.text().contains("Trusted")) {
                errors.add(message.text());
            }
        });
        page.navigate(url + "#token=" + token);
        return page;
    }

    @AfterEach
    void closeBrowsers() {
        contexts.forEach(BrowserContext::close);
        assertThat(errors).isEmpty();
    }

    static LocatorAssertions expect(Locator locator) {
        return PlaywrightAssertions.assertThat(locator);
    }

    Locator role(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator button(String name) {
        return role(AriaRole.BUTTON, name);
    }

    void choose(String item) {
        role(AriaRole.MENUITEM, item).click();
    }

    Locator field(String name) {
        return page.locator("[name=" + name + "]");
    }

    Locator lane(String id) {
        return page.locator("[data-lane=" + id + "]");
    }

    Locator tile(String title) {
        return page.locator(".tile", new Page.LocatorOptions().setHasText(title));
    }

    void expectLane(String id, String... titles) {
        expect(lane(id).locator(".tile > a")).hasText(titles);
    }

    void expectText(String selector, String text) {
        expect(page.locator(selector)).containsText(text);
    }

    void expectStored(String card, String pointer, String value) {
        await().untilAsserted(() ->
                assertThat(server.card(card).at(pointer).asString("")).isEqualTo(value));
    }

    /** By the rules of axe-core for WCAG 2.1 AA. */
    void expectAccessible() {
        assertThat(new AxeBuilder(page)
                        .setLegacyMode(true)
                        .withTags(List.of("wcag2a", "wcag2aa", "wcag21aa"))
                        .exclude("iframe")
                        .analyze()
                        .getViolations())
                .flatMap(rule -> rule.getNodes().stream()
                        .map(node -> rule.getId() + " " + node.getTarget() + " " + node.getFailureSummary())
                        .toList())
                .isEmpty();
    }

    /** Keeps a picture of the page in the build folder, for a person to look at. */
    void screenshot(String name) {
        page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/screenshots", name + ".png")));
    }

    void select(String... titles) {
        for (String title : titles) {
            page.getByLabel("Select " + title, new Page.GetByLabelOptions().setExact(true))
                    .check();
        }
    }

    long head() {
        return server.call("events.head").get("position").asLong();
    }

    /** Starts the server again on the same port, with its data. */
    void restartServer() {
        int port = URI.create(server.url()).getPort();
        server.close();
        server = new TestServer(folder, Map.of("WORKBOARD_PORT", String.valueOf(port)));
    }

    /** Waits until an expression is true. Playwright's own wait would break the page's content security policy. */
    void expectInPage(String expression) {
        await().pollInSameThread().until(() -> Boolean.TRUE.equals(page.evaluate(expression)));
    }
}
