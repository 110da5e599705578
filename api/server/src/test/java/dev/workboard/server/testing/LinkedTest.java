package dev.workboard.server.testing;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.openclaw.testing.StandInGateway;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Gives each test a stand-in Gateway, and a server that is linked to it. */
public abstract class LinkedTest {
    @TempDir
    protected Path folder;

    protected StandInGateway gateway;
    protected TestServer server;

    @BeforeEach
    void startBoth() throws Exception {
        gateway = new StandInGateway();
        server = new TestServer(folder);
        server.call("gateway.link", "url", gateway.url(), "token", StandInGateway.SHARED_TOKEN, "admin", true);
    }

    @AfterEach
    void stopBoth() {
        server.close();
        gateway.close();
    }

    protected void restart(Map<String, String> settings) {
        server.close();
        server = new TestServer(folder, settings);
    }

    protected JsonNode link() {
        return server.call("status").get("link");
    }

    protected void awaitLink(String state) {
        soon(() -> assertThat(link().get("state").asString()).isEqualTo(state));
    }

    protected static void soon(ThrowingRunnable assertion) {
        await().pollDelay(Duration.ZERO).untilAsserted(assertion);
    }
}
