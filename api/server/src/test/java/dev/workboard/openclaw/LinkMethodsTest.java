package dev.workboard.openclaw;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.openclaw.testing.StandInGateway;
import dev.workboard.server.testing.LinkedTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the methods and settings of the link do to a server. */
@Tag("both-databases")
class LinkMethodsTest extends LinkedTest {
    @Test
    void aFailedTryLeavesTheWorkingLinkAndShowsItsTokenToNobodyElse() throws Exception {
        try (StandInGateway other = new StandInGateway()) {
            assertThat(server.call("gateway.link", "url", other.url().replace("ws", "http"))
                            .get("state")
                            .asString())
                    .isEqualTo("refused");
            assertThat(other.calls("connect").get(0).get("auth")).isEmpty();
            other.grantable = List.of();
            assertThat(server.call("gateway.link", "url", other.url(), "token", StandInGateway.SHARED_TOKEN)
                            .get("message")
                            .asString())
                    .contains("operator.read");
        }
        server.rpc(TOKEN, "gateway.link", "url", "ftp://127.0.0.1")
                .refused(Reason.INVALID_PARAMETER)
                .about("url")
                .naming("ws://");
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
        server.rpc(TOKEN, "cards.start", "id", server.create("A"))
                .refused(Reason.NO_RUNTIME)
                .naming("operator.write");
    }
}
