package dev.workboard.openclaw;

import static dev.workboard.server.testing.TestServer.TOKEN;
import static dev.workboard.server.testing.TestServer.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.concurrent.Backoff;
import dev.workboard.server.testing.LinkedTest;
import dev.workboard.server.testing.StandInGateway;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class PairingTest extends LinkedTest {
    @Test
    @Tag("sqlite")
    void aDeviceWaitsForApprovalAndThenNeedsOnlyItsOwnToken() throws IOException {
        server.call("gateway.unlink", "url", gateway.url());
        assertThat(server.folder.pairingFile()).doesNotExist();
        gateway.approved = false;
        JsonNode waiting = server.call(
                "gateway.link", "url", gateway.url().replace("ws", "http"), "token", StandInGateway.SHARED_TOKEN);
        assertThat(waiting.get("message").asString()).endsWith("openclaw devices approve request-1");
        gateway.approved = true;
        awaitLink("connected");
        assertThat(each(link().get("scopes"), "")).containsExactly("operator.read", "operator.write");
        assertThat(server.folder.pairingFile()).content().doesNotContain(StandInGateway.SHARED_TOKEN);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(server.folder.pairingFile())))
                .isEqualTo("rw-------");

        gateway.requests.clear();
        restart(Map.of());
        awaitLink("connected");
        assertThat(gateway.calls("connect").get(0).get("auth").propertyNames()).containsExactly("deviceToken");
    }

    @Test
    void aFailedTryLeavesTheWorkingLinkAndShowsItsTokenToNobodyElse() throws Exception {
        try (StandInGateway other = new StandInGateway()) {
            assertThat(server.call("gateway.link", "url", other.url())
                            .get("state")
                            .asString())
                    .isEqualTo("refused");
            assertThat(other.calls("connect").get(0).get("auth")).isEmpty();
            other.grantable = List.of();
            assertThat(server.call("gateway.link", "url", other.url(), "token", StandInGateway.SHARED_TOKEN)
                            .get("message")
                            .asString())
                    .contains("did not grant operator.read");
        }
        assertThat(server.rpc(TOKEN, "gateway.link", "url", "ftp://127.0.0.1").message())
                .contains("ws://");
        String admin = server.call("keys.create", "name", "admin", "scopes", "admin")
                .get("token")
                .asString();
        assertThat(server.rpc(admin, "gateway.unlink", "url", gateway.url()).status())
                .isEqualTo(403);
        assertThat(link().get("url").asString()).isEqualTo(gateway.url());
        assertThat(link().get("state").asString()).isEqualTo("connected");
    }

    @Test
    void theSettingsAloneMakeALinkAndReadScopeRunsNoWorkers() {
        server.call("gateway.unlink", "url", gateway.url());
        gateway.grantable = List.of("operator.read");
        restart(Map.of("WORKBOARD_GATEWAY_URL", gateway.url(), "WORKBOARD_GATEWAY_TOKEN", StandInGateway.SHARED_TOKEN));
        awaitLink("connected");
        assertThat(server.rpc(TOKEN, "cards.start", "id", server.create("A")).message())
                .contains("operator.write");
    }

    @Test
    void aGatewayThatFallsSilentIsConnectedAgain() {
        gateway.tickMs = 100;
        gateway.requests.clear();
        restart(Map.of());
        soon(() -> assertThat(gateway.calls("connect")).hasSizeGreaterThan(1));
    }

    @Test
    void delaysDoubleUpToTheirLimit() {
        Backoff retry = new Backoff(Duration.ofMinutes(1), Duration.ofMinutes(15));
        assertThat(IntStream.of(1, 2, 3, 4, 5, 500)
                        .mapToObj(failures -> retry.after(failures).toMinutes()))
                .containsExactly(1L, 2L, 4L, 8L, 15L, 15L);
    }
}
