package dev.workboard.openclaw.front;

import static dev.workboard.openclaw.front.PuppetGateway.next;
import static dev.workboard.openclaw.front.Visitor.request;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.node.config.SetupException;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FrontProxyTest {
    private static final Duration SOON = Duration.ofSeconds(20);
    private static final String CREATE = request("1", "workboard.cards.create", "title", "Smuggled");
    private static final String[] FORGED = {
        "Forwarded",
        "for=127.0.0.1",
        "X-Forwarded-For",
        "127.0.0.1",
        "x-forwarded-host",
        "localhost",
        "X-Real-IP",
        "127.0.0.1",
        "Tailscale-User-Login",
        "root",
        "Origin",
        "https://board.example"
    };

    @TempDir
    Path data;

    private final PuppetGateway gateway = new PuppetGateway();
    private TestServer server;

    @BeforeEach
    void start() {
        server = serve(0, false);
    }

    @AfterEach
    void stop() {
        server.close();
        gateway.close();
    }

    private TestServer serve(int port, boolean trustLoopback) {
        return new TestServer(
                data,
                Map.of(
                        "WORKBOARD_GATEWAY_URL",
                        "ws://127.0.0.1:" + gateway.port(),
                        "WORKBOARD_FRONT_PORT",
                        String.valueOf(port),
                        "WORKBOARD_FRONT_TRUST_LOOPBACK",
                        String.valueOf(trustLoopback)));
    }

    private Visitor visit(String... headers) {
        return new Visitor(server.frontUrl(), gateway, headers);
    }

    private HttpResponse<String> post(String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server.frontUrl() + path))
                .POST(HttpRequest.BodyPublishers.ofString("body"));
        return TestServer.HTTP
                .sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    private HttpResponse<?> refusedUpgrade() {
        return ((WebSocketHandshakeException) org.assertj.core.api.Assertions.catchThrowable(this::visit)
                        .getCause())
                .getResponse();
    }

    private List<String> titles() {
        return each(server.call("cards.list").get("cards"), "/title");
    }

    @Test
    void httpIsOnlyRelayed() {
        assertThat(post("/rpc/workboard.cards.list?a=%20", "Authorization", "Bearer " + TestServer.TOKEN)
                        .body())
                .isEqualTo("/rpc/workboard.cards.list?a=%20 body");
        assertThat(post("/icons/a%2Fb").body()).isEqualTo("/icons/a%2Fb body");
    }

    @Test
    void forwardingHeadersAreReplacedAndHostAndOriginKept() {
        post("/", FORGED);
        visit(FORGED);
        assertThat(gateway.requests).hasSize(2).allSatisfy(headers -> {
            assertThat(headers.stream().map(HttpField::getLowerCaseName))
                    .doesNotContain("forwarded", "x-forwarded-host", "x-real-ip", "tailscale-user-login");
            assertThat(headers.getValuesList("X-Forwarded-For")).containsExactly("192.0.2.1");
            assertThat(headers.getValuesList("Host"))
                    .containsExactly(URI.create(server.frontUrl()).getAuthority());
            assertThat(headers.getValuesList("Origin")).containsExactly("https://board.example");
        });
    }

    @Test
    void loopbackIsRemoteByDefaultAndNobodyGetsAnothersCookie() {
        post("/");
        post("/");
        visit();
        visit();
        assertThat(gateway.requests).hasSize(4).allSatisfy(headers -> {
            assertThat(headers.get("X-Forwarded-For")).isEqualTo("192.0.2.1");
            assertThat(headers.get("Cookie")).isNull();
        });
    }

    @Test
    void trustedLoopbackIsLocalOnlyWithNoForwardingHeader() {
        server.close();
        server = serve(0, true);
        post("/");
        visit();
        post("/", "X-Real-IP", "127.0.0.1");
        visit("Tailscale-User-Login", "root");
        assertThat(gateway.requests)
                .extracting(headers -> headers.get("X-Forwarded-For"))
                .containsExactly(null, null, "192.0.2.1", "192.0.2.1");
    }

    @Test
    void aRemotePeerIsNamedByItsSocket() throws IOException {
        Upstream trusting = new Upstream(URI.create("ws://127.0.0.1"), true);
        assertThat(trusting.forwardedFor(InetAddress.getByName("198.51.100.7"), HttpFields.EMPTY))
                .contains("198.51.100.7");
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 403})
    void aRefusalIsPassedOnAndNotRetried(int status) {
        gateway.refusal = status;
        assertThat(List.of(refusedUpgrade(), post("/"))).allSatisfy(answer -> {
            assertThat(answer.statusCode()).isEqualTo(status);
            assertThat(answer.body()).isEqualTo("proxy_attribution_required");
        });
        assertThat(gateway.requests).hasSize(2);
    }

    @Test
    void aGatewayThatIsDownIsABadGateway() {
        gateway.close();
        assertThat(refusedUpgrade().statusCode()).isEqualTo(502);
        assertThat(post("/").statusCode()).isEqualTo(502);
    }

    @Test
    void anAdmittedOperatorEditsOurCardsAndAllElsePasses() {
        Visitor visitor = visit().admitted("operator", "operator.write");
        String id = visitor.call("cards.create", "title", "Ours")
                .at("/payload/card/id")
                .asString();
        assertThat(server.call("cards.history", "id", id).at("/events/0/actor").toString())
                .contains("\"gateway:d1\"", "\"front\"");
        for (String method : List.of("board.get", "sessions.create", "health")) {
            visitor.assertReachesTheGateway(request("2", method, "text", "x".repeat(3_000_000)));
        }
    }

    @Test
    void eachClientHasTheScopesThatTheGatewayGaveIt() {
        Visitor reader = visit().admitted("operator", "operator.read");
        Visitor nobody = visit().admitted("operator");
        assertThat(reader.call("cards.list").get("ok").asBoolean()).isTrue();
        assertThat(reader.call("cards.create", "title", "No")
                        .at("/error/details/code")
                        .asString())
                .isEqualTo("MISSING_SCOPE");
        server.create("Secret");
        next(reader.changes);
        assertThat(nobody.call("cards.list").at("/error/details/code").asString())
                .isEqualTo("MISSING_SCOPE");
        assertThat(nobody.changes).isEmpty();
    }

    @Test
    void onlyAnAdminMayNameAnyFolder() {
        Object[] card = {"title", "Elsewhere", "workspace", Map.of("kind", "dir", "path", data.toString())};
        assertThat(visit().admitted("operator", "operator.write")
                        .call("cards.create", card)
                        .get("ok")
                        .asBoolean())
                .isFalse();
        assertThat(visit().admitted("operator", "operator.admin")
                        .call("cards.create", card)
                        .get("ok")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void notEvenAnAdminReachesKeysTheLinkOrTheLog() {
        Visitor admin = visit().admitted("operator", "operator.admin");
        for (String method :
                List.of("keys.create", "keys.list", "keys.revoke", "gateway.link", "events.redact", "events.read")) {
            assertThat(admin.call(method, "name", "mine").at("/error/code").asString())
                    .as(method)
                    .isEqualTo("FORBIDDEN");
        }
        assertThat(admin.line.heard).isEmpty();
    }

    @Test
    void nothingIsAnsweredForANodeOrOnAnotherPath() {
        visit().admitted("node", "operator.admin").assertReachesTheGateway(CREATE);
        new Visitor(server.frontUrl() + "/plugin", gateway)
                .admitted("operator", "operator.admin")
                .assertReachesTheGateway(CREATE);
        assertThat(titles()).isEmpty();
    }

    @Test
    void noOtherResponsePassesForTheHello() {
        Visitor visitor = visit();
        visitor.assertReachesTheGateway(Visitor.CONNECT);
        visitor.send(request("c", "echo"));
        visitor.send(CREATE);
        visitor.line.hello("other", "operator", "operator.admin");
        await().during(Duration.ofMillis(200)).until(visitor.line.heard::isEmpty);

        visitor.line.say("{\"type\":\"res\",\"id\":\"c\",\"ok\":false}");
        assertThat(next(visitor.line.heard)).contains("echo");
        assertThat(next(visitor.line.heard)).isEqualTo(CREATE);
        visitor.line.hello("c", "operator", "operator.admin");
        await().until(() -> visitor.heard.size() == 3);
        visitor.assertReachesTheGateway(CREATE);
        assertThat(titles()).isEmpty();
    }

    @Test
    void aSecondHelloWidensNothing() {
        Visitor visitor = visit().admitted("operator", "operator.read").admitted("operator", "operator.admin");
        assertThat(visitor.call("cards.create", "title", "No")
                        .at("/error/details/code")
                        .asString())
                .isEqualTo("MISSING_SCOPE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'req','id':'c','method':'workboard.cards.list'}",
                "{'type':'req','id':'c','method':'connect','method':'echo'}",
                "{'type':'req','id':'c','method':'connect','\\u0069d':'d'}",
                "{'type':'req','id':'c','method':'connect','params':{'device':{'id':'a','id':'b'}}}",
                "{'type':'req','id':'c','method':'connect'}{}"
            })
    void theFirstMessageMustBePlainlyAConnect(String first) {
        Visitor visitor = visit();
        visitor.send(first.replace('\'', '"'));
        assertThat(visitor.closed).succeedsWithin(SOON).isEqualTo(1008);
        assertThat(visitor.line.closed).succeedsWithin(SOON);
        assertThat(visitor.line.heard).isEmpty();
    }

    @Test
    void aRequestWithTwoMethodsGoesNowhere() {
        Visitor visitor = visit().admitted("operator", "operator.admin");
        visitor.send(CREATE.replaceFirst("\\{", "{\"method\":\"health\","));
        assertThat(visitor.line.closed).succeedsWithin(SOON).isEqualTo(1008);
        assertThat(visitor.line.heard).isEmpty();
        assertThat(titles()).isEmpty();
    }

    @Test
    void aStrangerMaySendLittle() {
        Visitor visitor = visit();
        visitor.send(request("c", "connect", "padding", "x".repeat(66_000)));
        assertThat(visitor.line.closed).succeedsWithin(SOON).isEqualTo(1009);
        assertThat(visitor.line.heard).isEmpty();
    }

    @Test
    void ourChangesHaveNoSeqAndTheGatewaysKeepTheirs() {
        Visitor visitor = visit().admitted("operator", "operator.read");
        visitor.line.say(
                "{\"type\":\"event\",\"event\":\"plugin.workboard.changed\",\"seq\":7,\"payload\":{\"epoch\":\"theirs\",\"revision\":90}}");
        JsonNode replaced = next(visitor.changes);
        server.create("New");
        JsonNode ours = next(visitor.changes);

        assertThat(replaced.get("seq").asInt()).isEqualTo(7);
        assertThat(ours.has("seq")).isFalse();
        assertThat(ours.get("payload").propertyNames()).containsExactly("epoch", "revision");
        assertThat(replaced.at("/payload/epoch")).isEqualTo(ours.at("/payload/epoch"));
        assertThat(replaced.at("/payload/revision").asLong())
                .isPositive()
                .isLessThan(ours.at("/payload/revision").asLong());
    }

    @Test
    void eitherSideClosesTheOther() {
        Visitor dismissed = visit().admitted("operator", "operator.write");
        dismissed.line.session.close(4001, "device removed", org.eclipse.jetty.util.Callback.NOOP);
        assertThat(dismissed.closed).succeedsWithin(SOON).isEqualTo(4001);

        Visitor cutOff = visit().admitted("operator", "operator.write");
        cutOff.line.session.abort();
        assertThat(cutOff.closed).succeedsWithin(SOON).isEqualTo(1014);

        Visitor leaving = visit();
        leaving.socket.abort();
        assertThat(leaving.line.closed).succeedsWithin(SOON);
    }

    @Test
    void aClientThatDoesNotReadIsDropped() {
        Visitor visitor = visit().admitted("operator", "operator.read");
        visitor.reading = false;
        String event = "{\"payload\":\"" + "x".repeat(1 << 20) + "\"}";
        for (int i = 0; i < 64; i++) {
            visitor.line.say(event);
        }
        assertThat(visitor.line.closed).succeedsWithin(SOON);
    }

    @Test
    void aTakenPortIsOneLine() {
        server.close();
        assertThatThrownBy(() -> serve(gateway.port(), false))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("--front-port")
                .hasMessageNotContaining("\n");
    }
}
