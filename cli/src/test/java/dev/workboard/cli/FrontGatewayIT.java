package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** OpenClaw's own Control UI, in Chromium, through {@code serve --front-port}. */
@Tag(RealGateway.TAG)
class FrontGatewayIT {
    @TempDir
    Path folder;

    @Test
    void aPairedBrowserSeesOurCardsAndDragsOne() throws Exception {
        try (RealGateway gateway = new RealGateway(folder.resolve("gateway"))) {
            Path data = Files.createDirectories(folder.resolve("data"));
            Files.writeString(data.resolve("workboard.yaml"), "gateway:\n  url: " + gateway.url() + "\n");
            try (Program server = new Program(data, "serve", "--port", "0", "--front-port", "0");
                    Playwright playwright = playwright();
                    Browser browser = launch(playwright)) {
                // Wide enough for every column, as scrolling would spoil the drag.
                Page page = browser.newPage(new Browser.NewPageOptions().setViewportSize(3600, 700));
                page.setDefaultTimeout(45_000);
                try {
                    useTheBoard(page, gateway, server);
                } finally {
                    page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/front-mode.png")));
                }
            }
        }
    }

    private static void useTheBoard(Page page, RealGateway gateway, Program server) throws Exception {
        String front = frontUrl(server);
        gateway.configure("""
    {"gateway": {"trustedProxies": ["127.0.0.1"], "controlUi": {"allowedOrigins": ["%s"]}}}""".formatted(front)).start();
        String id = server.call("cards.create", "{\"title\": \"Kept by Workboard\", \"status\": \"todo\"}")
                .at("/card/id")
                .asString();

        // The shared token is not enough: the Gateway takes the browser for remote.
        signIn(page, front);
        JsonNode pairing = await().pollInSameThread()
                .until(
                        () -> JsonMapper.shared()
                                .readTree(gateway.cli("devices", "list", "--json"))
                                .at("/pending/0"),
                        JsonNode::isObject);
        assertThat(page.locator(".workboard-card").count()).isZero();
        gateway.cli("devices", "approve", pairing.get("requestId").asString());
        signIn(page, front);

        card(page, "Kept by Workboard").dragTo(page.locator(".workboard-column--review"));
        await().untilAsserted(() -> assertThat(server.call("cards.get", "{\"id\": \"" + id + "\"}")
                        .at("/card/status")
                        .asString())
                .isEqualTo("review"));
        assertThat(server.call("cards.history", "{\"id\": \"" + id + "\"}").toString())
                .contains("gateway:" + pairing.get("deviceId").asString());

        server.call("cards.create", "{\"title\": \"Appears without a reload\"}");
        card(page, "Appears without a reload").waitFor();
    }

    private static void signIn(Page page, String front) {
        page.navigate("about:blank"); // a new fragment alone would not load the page again
        page.navigate(front + "/workboard#token=" + RealGateway.TOKEN);
    }

    private static Locator card(Page page, String title) {
        return page.locator(".workboard-card", new Page.LocatorOptions().setHasText(title));
    }

    private static String frontUrl(Program server) throws IOException {
        await().atMost(Duration.ofMinutes(2))
                .until(() -> server.output().contains("token ") || !server.process.isAlive());
        assertThat(server.output()).contains("  front  ");
        return server.output().replaceFirst("(?s).*  front  (\\S+).*", "$1");
    }

    static Playwright playwright() {
        return Playwright.create(new Playwright.CreateOptions()
                .setEnv(Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        RealGateway.NODE.toString())));
    }

    static Browser launch(Playwright playwright) {
        Path chromium = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(directory -> Path.of(directory, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("This test needs chromium on the PATH."));
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of(
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync",
                                "--no-first-run",
                                "--disable-quic")));
    }
}
