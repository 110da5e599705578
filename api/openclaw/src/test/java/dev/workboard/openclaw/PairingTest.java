package dev.workboard.openclaw;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.openclaw.testing.StandInGateway;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-databases")
class PairingTest extends LinkFixture {
    @Test
    @Tag("sqlite")
    void aDeviceWaitsForApprovalAndThenNeedsOnlyItsOwnToken() throws IOException {
        link.unlink(gateway.url()).join();
        assertThat(node.folder.pairingFile()).doesNotExist();
        gateway.approved = false;
        LinkStatus waiting =
                link.link(gateway.url(), StandInGateway.SHARED_TOKEN, false).join();
        assertThat(waiting.state()).isEqualTo(LinkStatus.State.PAIRING);
        assertThat(waiting.message()).endsWith("openclaw devices approve request-1");
        gateway.approved = true;
        awaitLink(LinkStatus.State.CONNECTED);
        assertThat(status().scopes()).containsExactly("operator.read", "operator.write");
        assertThat(node.folder.pairingFile()).content().doesNotContain(StandInGateway.SHARED_TOKEN);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(node.folder.pairingFile())))
                .isEqualTo("rw-------");

        gateway.requests.clear();
        restart(Map.of());
        awaitLink(LinkStatus.State.CONNECTED);
        assertThat(gateway.calls("connect").get(0).get("auth").propertyNames()).containsExactly("deviceToken");
    }

    @Test
    void aGatewayThatFallsSilentIsConnectedAgain() {
        gateway.tickMs = 100;
        gateway.requests.clear();
        restart(Map.of());
        soon(() -> assertThat(gateway.calls("connect")).hasSizeGreaterThan(1));
    }
}
