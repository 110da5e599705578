package dev.workboard.openclaw;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.openclaw.testing.StandInGateway;
import dev.workboard.testkit.TestNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a stand-in Gateway, and a node that is linked to it. */
abstract class LinkFixture {
    @TempDir
    Path folder;

    StandInGateway gateway;
    TestNode node;
    GatewayLink link;

    @BeforeEach
    void startBoth() throws Exception {
        gateway = new StandInGateway();
        startNode(Map.of());
        link.link(gateway.url(), StandInGateway.SHARED_TOKEN, true).join();
    }

    @AfterEach
    void stopBoth() {
        stopNode();
        gateway.close();
    }

    private void startNode(Map<String, String> settings) {
        node = new TestNode(folder, settings);
        link = new GatewayLink(
                node.settings,
                node.folder,
                node.clock,
                node.log,
                node.writer,
                node.cluster,
                new Broadcaster(node.cluster),
                node.scheduler);
        link.start().join();
    }

    void stopNode() {
        link.close();
        node.close();
    }

    void restart(Map<String, String> settings) {
        stopNode();
        startNode(settings);
    }

    LinkStatus status() {
        return link.leadersStatus().join();
    }

    void awaitLink(LinkStatus.State state) {
        soon(() -> assertThat(status().state()).isEqualTo(state));
    }

    static void soon(ThrowingRunnable assertion) {
        await().pollDelay(Duration.ZERO).untilAsserted(assertion);
    }
}
