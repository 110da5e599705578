package dev.workboard.protocol.access;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal.Reason;
import dev.workboard.log.EventLog;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.ServerTest;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-databases")
class KeysTest extends ServerTest {
    private String key(String name, String kind, String value) {
        return server.call("keys.create", "name", name, kind, value)
                .get("token")
                .asString();
    }

    @Test
    void anAgentKeyCallsOnlyToolsAsItsOwnAgentWithinItsAuthority() {
        String key = key("laptop", "agentId", "alpha");
        assertThat(server.tool(key, null, "claim", "id", server.create("A"))
                        .ok()
                        .at("/result/details/card/metadata/claim/ownerId")
                        .asString())
                .isEqualTo("alpha");
        assertThat(List.of(
                        server.tool(key, "beta", "list"), server.rpc(key, "cards.list"), server.get("/metrics", key)))
                .allMatch(reply -> reply.status() == 403);
        assertThat(Peer.open(server.url(), builder -> {})
                        .signIn(key, "operator.read")
                        .get("ok")
                        .asBoolean())
                .isFalse();
        server.tool(key, null, "create", "title", "A", "workspace", map("kind", "dir", "path", "/srv"))
                .refused(Reason.WORKSPACE)
                .naming("/srv");

        server.call("boards.upsert", "id", "ops", "orchestration", map("maxRunning", 2));
        for (Map<String, Object> change :
                List.of(map("autoDispatch", true), map("maxRunning", 0), map("maxRunningPerOwner", 9))) {
            server.tool(key, null, "board_create", "id", "ops", "orchestration", change)
                    .refused(Reason.NOT_PERMITTED);
        }
        server.tool(key, null, "board_delete", "id", "ops").refused(Reason.NOT_PERMITTED);
        assertThat(server.tool(key, null, "board_create", "id", "ops", "name", "Ops")
                        .ok()
                        .at("/result/details/board/orchestration/maxRunning")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void anOperatorKeyCallsOnlyMethodsWithinItsScopes() {
        String auditor = key("auditor", "scopes", "read");
        String writer = key("on-call", "scopes", "write");
        assertThat(List.of(
                        server.rpc(auditor, "cards.list"),
                        server.get("/metrics", auditor),
                        server.rpc(writer, "cards.create", "title", "A")))
                .allMatch(reply -> reply.status() == 200);
        assertThat(List.of(
                        server.rpc(auditor, "cards.create", "title", "A"),
                        server.tool(writer, "alpha", "list"),
                        server.rpc(writer, "keys.create", "name", "more", "scopes", "admin")))
                .allMatch(reply -> reply.status() == 403);
        try (Peer greedy = Peer.open(server.url(), builder -> {})) {
            assertThat(each(greedy.signIn(auditor, "operator.admin").at("/payload/auth/scopes"), ""))
                    .containsExactly("operator.read");
        }
        try (EventLog log = EventLog.open(server.folder.database())) {
            String stream =
                    "card:" + server.call("cards.list").at("/cards/0/id").asString();
            assertThat(log.read(tables -> tables.first(stream))
                            .orElseThrow()
                            .envelope()
                            .actor())
                    .isEqualTo(new Actor(Actor.Type.OPERATOR, "on-call", "on-call"));
        }
    }

    @Test
    @Tag("sqlite")
    void revokingAKeyClosesItsConnectionsAndTheKeyWasNeverStored() throws IOException {
        String key = key("on-call", "scopes", "write");
        server.rpc(TOKEN, "keys.create", "name", "on-call", "scopes", "read").refused(Reason.KEY_EXISTS);
        assertThat(server.call("keys.list").toString()).contains("on-call").doesNotContain(key, "sha256");
        Peer peer = Peer.open(server.url(), builder -> {});
        peer.signIn(key, "operator.write");
        server.call("keys.revoke", "name", "on-call");
        assertThat(peer.closed.join()).isEqualTo(1008);
        assertThat(server.rpc(key, "cards.list").status()).isEqualTo(401);
        server.close();
        assertThat(new String(Files.readAllBytes(server.folder.log()), UTF_8))
                .contains("KeyRevoked")
                .doesNotContain(key.substring(key.length() - 48), TOKEN);
    }

    @Test
    void aRevokedKeyLosesItsConnectionsWhileTheViewsAreStuck() {
        Peer peer = Peer.open(server.url(), builder -> {});
        peer.signIn(key("on-call", "scopes", "write"), "operator.write");

        try (Sql views = Sqlite.rebuildable(server.folder.views()).connect()) {
            views.update("BEGIN IMMEDIATE");
            server.create("The projectors cannot store this card");
            server.call("keys.revoke", "name", "on-call");

            assertThat(peer.closed.join()).isEqualTo(1008);
            assertThat(views.number("SELECT count(*) FROM cards")).isZero();
        }
    }

    @Test
    void guessingIsThrottledAndTheRightOwnerTokenGivesNothingAway() {
        assertThat(IntStream.range(0, 30)
                        .mapToObj(i -> server.rpc("guess-" + i, "cards.list").status()))
                .startsWith(401, 401)
                .endsWith(429, 429);
        server.skewMs.set(-60_000); // however long the guesses took
        assertThat(server.rpc(TOKEN, "cards.list").status()).isEqualTo(429);
        server.skewMs.set(60_000);
        String key = key("auditor", "scopes", "read");
        assertThat(IntStream.range(0, 30)
                        .mapToObj(i -> server.rpc("guess-" + i, "cards.list").status()))
                .endsWith(429);
        assertThat(List.of(server.rpc(key, "cards.list"), server.rpc(TOKEN, "cards.list")))
                .as("those who were known")
                .allMatch(reply -> reply.status() == 200);
    }
}
