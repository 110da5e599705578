package dev.workboard.openclaw.front;

import static dev.workboard.openclaw.front.PuppetGateway.next;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestServer;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client of the proxy that sees the exact text of each message, with the Gateway's end of its socket. */
final class Visitor implements WebSocket.Listener {
    static final String CONNECT = """
        { "type":"req", "id":"c", "method":"connect",
          "params":{"scopes":["operator.admin"], "client":{"id":"ui"}, "device":{"id":"d1"}} }""";

    final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    final BlockingQueue<JsonNode> changes = new LinkedBlockingQueue<>();
    final CompletableFuture<Integer> closed = new CompletableFuture<>();
    final WebSocket socket;
    final PuppetGateway.Line line;
    volatile boolean reading = true;
    private final StringBuilder partial = new StringBuilder();

    Visitor(String url, PuppetGateway gateway, String... headers) {
        WebSocket.Builder builder = TestServer.HTTP.newWebSocketBuilder();
        for (int i = 0; i < headers.length; i += 2) {
            builder.header(headers[i], headers[i + 1]);
        }
        socket = builder.buildAsync(URI.create(url.replace("http", "ws")), this).join();
        line = next(gateway.lines);
        assertThat(next(heard)).isEqualTo(PuppetGateway.CHALLENGE);
    }

    Visitor admitted(String role, String... scopes) {
        assertReachesTheGateway(CONNECT);
        line.hello("c", role, scopes);
        assertThat(next(heard)).contains("hello-ok");
        return this;
    }

    static String request(String id, String method, Object... params) {
        return JsonMapper.shared()
                .writeValueAsString(Map.of("type", "req", "id", id, "method", method, "params", map(params)));
    }

    void send(String text) {
        socket.sendText(text, true).join();
    }

    JsonNode call(String method, Object... params) {
        send(request("1", "workboard." + method, params));
        return JsonMapper.shared().readTree(next(heard));
    }

    void assertReachesTheGateway(String text) {
        send(text);
        assertThat(next(line.heard)).isEqualTo(text);
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            String message = partial.toString();
            partial.setLength(0);
            if (message.contains("plugin.workboard.changed")) {
                changes.add(JsonMapper.shared().readTree(message));
            } else {
                heard.add(message);
            }
        }
        if (reading) {
            from.request(1);
        }
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        closed.complete(status);
        return null;
    }
}
