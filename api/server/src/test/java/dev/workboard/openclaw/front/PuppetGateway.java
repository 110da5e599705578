package dev.workboard.openclaw.front;

import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.eclipse.jetty.websocket.core.server.WebSocketUpgradeHandler;
import tools.jackson.databind.json.JsonMapper;

/** A Gateway that records what reaches it, and says on its sockets only what a test tells it to. */
final class PuppetGateway implements AutoCloseable {
    static final String CHALLENGE =
            "{ \"type\":\"event\", \"event\":\"connect.challenge\", \"payload\":{\"nonce\":\"n\"} }";

    final List<HttpFields> requests = new CopyOnWriteArrayList<>();
    final BlockingQueue<Line> lines = new LinkedBlockingQueue<>();
    volatile int refusal;
    private final Server jetty = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

    PuppetGateway() {
        WebSocketUpgradeHandler sockets = new WebSocketUpgradeHandler();
        sockets.addMapping("/*", (request, response, callback) -> new Line());
        jetty.setHandler(new Handler.Wrapper(sockets) {
            @Override
            public InvocationType getInvocationType() {
                return InvocationType.BLOCKING; // or it would wait for a body on the thread that has to read it
            }

            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                if (String.valueOf(request.getHeaders().get("User-Agent")).startsWith("Workboard/")) {
                    return false; // the server's own link, which is no client of the proxy
                }
                requests.add(request.getHeaders().asImmutable());
                response.getHeaders().put("Set-Cookie", "session=private");
                if (refusal != 0) {
                    response.setStatus(refusal);
                    Content.Sink.write(response, true, "proxy_attribution_required", callback);
                } else if (!request.getHeaders().contains("Upgrade") || !super.handle(request, response, callback)) {
                    Content.Sink.write(
                            response,
                            true,
                            request.getHttpURI().getPathQuery() + " " + Content.Source.asString(request),
                            callback);
                }
                return true;
            }
        });
        jetty.getConnectors()[0]
                .getConnectionFactory(HttpConnectionFactory.class)
                .getHttpConfiguration()
                .setUriCompliance(UriCompliance.LEGACY);
        LifeCycle.start(jetty);
    }

    int port() {
        return jetty.getURI().getPort();
    }

    static <T> T next(BlockingQueue<T> queue) {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .until(queue::poll, Objects::nonNull);
    }

    @Override
    public void close() {
        LifeCycle.stop(jetty);
    }

    /** The Gateway's end of one socket. */
    final class Line extends TunnelEnd {
        final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        final CompletableFuture<Integer> closed = new CompletableFuture<>();

        void say(String text) {
            session.sendFrame(new Frame(OpCode.TEXT, text), Callback.NOOP, false);
        }

        void hello(String id, String role, String... scopes) {
            say(JsonMapper.shared()
                    .writeValueAsString(Map.of(
                            "type",
                            "res",
                            "id",
                            id,
                            "ok",
                            true,
                            "payload",
                            Map.of("type", "hello-ok", "auth", Map.of("role", role, "scopes", scopes)))));
        }

        @Override
        void opened() {
            say(CHALLENGE);
            lines.add(this);
            session.demand();
        }

        @Override
        int limit() {
            return Integer.MAX_VALUE;
        }

        @Override
        void received(byte kind, byte[] bytes) {
            heard.add(new String(bytes, UTF_8));
            session.demand();
        }

        @Override
        void closed(CloseStatus status) {
            closed.complete(status.getCode());
        }
    }
}
