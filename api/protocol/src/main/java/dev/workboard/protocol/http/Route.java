package dev.workboard.protocol.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.node.wire.BodyBudget;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.UnsentAnswers;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.access.Identity;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.jetty.ee11.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** A servlet that answers with JSON when a future completes, and holds no thread meanwhile. */
abstract class Route extends HttpServlet {

    /** An answer that is not JSON. */
    record Plain(String contentType, String text) {}

    /** An answer that sends a browser elsewhere. */
    record Redirect(String location) {}

    private record Body(
            String contentType, ByteBuffer bytes, @Nullable String location) {
        static Body of(Object answer) {
            if (answer instanceof Redirect redirect) {
                return new Body("text/plain", ByteBuffer.allocate(0), redirect.location);
            }
            return answer instanceof Plain plain
                    ? new Body(plain.contentType, UTF_8.encode(plain.text), null)
                    : new Body("application/json", Wire.buffer(answer), null);
        }
    }

    private final String httpMethod;

    Route(String httpMethod) {
        this.httpMethod = httpMethod;
    }

    /** Returns a route that answers synchronously. An empty {@code httpMethod} accepts every method. */
    static Route of(String httpMethod, Function<HttpServletRequest, Object> answer) {
        return new Route(httpMethod) {
            @Override
            CompletableFuture<?> answer(HttpServletRequest request) {
                return completedFuture(answer.apply(request));
            }
        };
    }

    abstract CompletableFuture<?> answer(HttpServletRequest request) throws IOException;

    Object explain(Failure failure) {
        return Map.of("error", failure);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the callback handles both outcomes
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        CompletableFuture<?> answer;
        try {
            if (!httpMethod.isEmpty()
                    && !httpMethod.equals(request.getMethod().equals("HEAD") ? "GET" : request.getMethod())) {
                response.setHeader("Allow", httpMethod);
                throw Failure.invalidRequest(405, RequestFault.WRONG_HTTP_METHOD, "Use " + httpMethod + " here.")
                        .rejection();
            }
            answer = answer(request);
        } catch (RuntimeException e) {
            answer = CompletableFuture.failedFuture(e);
            // If the body is still on its way, the connection ends after the refusal, and the client must be told so.
            if (!ServletContextRequest.getServletContextRequest(request).consumeAvailable()) {
                response.setHeader("Connection", "close");
            }
        }
        AsyncContext exchange = request.startAsync();
        exchange.setTimeout(0);
        // The answer is serialised by the thread that made it, so that its objects do not pile up behind slow clients.
        answer.thenApply(payload -> Body.of(payload)).whenComplete((body, thrown) -> {
            Failure failure = thrown == null ? null : Failure.of(thrown);
            Body toSend = failure == null ? body : Body.of(explain(failure));
            Runnable release = UnsentAnswers.hold(toSend.bytes);
            exchange.start(() -> {
                try {
                    respond(response, toSend, failure);
                } finally {
                    release.run();
                    exchange.complete();
                }
            });
        });
    }

    private static void respond(HttpServletResponse response, Body body, @Nullable Failure failure) {
        if (failure != null) {
            response.setStatus(failure.status());
            if (failure.status() == Failure.throttled().status()) {
                response.setHeader("Retry-After", "60");
            } else if (failure.status() == HttpServletResponse.SC_UNAUTHORIZED) {
                response.setHeader("WWW-Authenticate", "Bearer");
            }
        }
        if (body.location != null) {
            response.setStatus(HttpServletResponse.SC_SEE_OTHER);
            response.setHeader("Location", body.location);
        }
        response.setContentType(body.contentType);
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setContentLength(body.bytes.remaining());
        try {
            response.getOutputStream().write(body.bytes);
        } catch (IOException clientGone) {
            LoggerFactory.getLogger(Route.class).debug("A client left before its answer", clientGone);
        }
    }

    static Identity identify(Credentials credentials, HttpServletRequest request) {
        return credentials.identify(Credentials.bearer(request.getHeader("Authorization")), request.getRemoteAddr());
    }

    static JsonNode body(HttpServletRequest request) throws IOException {
        byte[] body = bytes(request);
        if (body.length > Wire.MAX_REQUEST_BYTES) {
            throw Failure.tooLarge(Wire.MAX_REQUEST_BYTES).rejection();
        }
        return Wire.read(body);
    }

    /** Reads the body up to one byte more than the limit, which is enough to tell that it is too large. */
    static byte[] bytes(HttpServletRequest request) throws IOException {
        byte[] body = request.getInputStream().readNBytes(Wire.MAX_REQUEST_BYTES + 1);
        // Closing on unread bytes would reset the connection, and the client would miss its refusal.
        request.getInputStream().skip(8L * Wire.MAX_REQUEST_BYTES);
        if (request.getAttribute(BodyBudget.ATTRIBUTE) instanceof BodyBudget budget) {
            budget.admit(body);
        }
        return body;
    }
}
