package dev.workboard.client;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.protocol.access.Secret;
import dev.workboard.protocol.http.Routes;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Sends calls to a server. It uses {@code HttpURLConnection}, which starts much faster than {@code HttpClient}. */
public record RemoteBackend(String url, String token, CallOptions options, CompletableFuture<?> withdrawn)
        implements Backend {
    public RemoteBackend(String url, String token, CallOptions options) {
        this(url, token, options, new CompletableFuture<>());
    }

    /** Returns a backend that hangs up when the future completes, which makes the server end a wait. Its call then throws a {@link CancellationException}. */
    public RemoteBackend until(CompletableFuture<?> end) {
        return new RemoteBackend(url, token, options, end);
    }

    /**
     * The options that go with every call.
     *
     * @param scopes the scopes to ask for, separated by commas; null asks for all that the token has
     * @param timeoutMs how long to wait for the server; 0 waits for ever
     */
    public record CallOptions(@Nullable String scopes, int timeoutMs) {
        public static final CallOptions DEFAULT = new CallOptions(null, 120_000);
    }

    /** The pauses before a call is sent again, which together outlast a restart of the server. */
    private static final List<Duration> PAUSES =
            List.of(Duration.ofMillis(200), Duration.ofSeconds(1), Duration.ofSeconds(4));

    @Override
    public boolean toolsOnly() {
        return token.startsWith(Secret.AGENT_PREFIX);
    }

    @Override
    public JsonNode call(String method, JsonNode params) {
        return toolsOnly()
                ? invoke(params().put("tool", Backend.toolFor(method)), params)
                : post("/rpc/" + method, params);
    }

    @Override
    public JsonNode useTool(String tool, @Nullable String agentId, JsonNode args) {
        return invoke(params().put("tool", tool).put("agentId", agentId).put("brief", true), args);
    }

    private JsonNode invoke(ObjectNode envelope, JsonNode args) {
        return post("/tools/invoke", envelope.set("args", args)).path("result").path("details");
    }

    public String httpUrl() {
        return url.replaceFirst("^ws", "http").replaceFirst("/+$", "");
    }

    /** Each call has a request id, so it is sent again if its answer is lost. */
    JsonNode post(String path, JsonNode params) {
        String requestId = UUID.randomUUID().toString();
        for (int tries = 0; ; tries++) {
            try {
                return post(path, params, requestId);
            } catch (CommandFailure failure) {
                stopIfWithdrawn();
                boolean neverSent = tries == 0 && failure.getCause() instanceof ConnectException;
                boolean lost = failure.getCause() instanceof SocketException
                        || failure.getCause() instanceof UnexpectedEndOfInputException;
                if (neverSent || !lost || tries == PAUSES.size()) {
                    throw failure;
                }
                LockSupport.parkNanos(PAUSES.get(tries).toNanos());
            }
        }
    }

    private JsonNode post(String path, JsonNode params, String requestId) {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) URI.create(httpUrl() + path).toURL().openConnection(java.net.Proxy.NO_PROXY);
            http.setInstanceFollowRedirects(false);
            http.setConnectTimeout(options.timeoutMs);
            http.setReadTimeout(options.timeoutMs);
            http.setRequestProperty("Authorization", "Bearer " + token);
            http.setRequestProperty("Content-Type", "application/json");
            http.setRequestProperty("Connection", "close");
            http.setRequestProperty(Routes.REQUEST_ID_HEADER, requestId);
            if (options.scopes != null) {
                http.setRequestProperty(Routes.SCOPES_HEADER, options.scopes);
            }
            http.setDoOutput(true);
            http.getOutputStream().write(JsonMapper.shared().writeValueAsBytes(params));
            if (statusUnlessWithdrawn(http) == HttpURLConnection.HTTP_OK) {
                return JsonMapper.shared().readTree(http.getInputStream());
            }
            JsonNode refusal = JsonMapper.shared()
                    .readTree(requireNonNullElse(http.getErrorStream(), InputStream.nullInputStream()));
            throw new CommandFailure(
                    refusal.path("error")
                            .path("message")
                            .asString("The server at " + url + " answered with HTTP " + http.getResponseCode() + "."),
                    refusal.path("error")
                            .path("details")
                            .propertyStream()
                            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
                    null);
        } catch (IOException e) {
            throw new CommandFailure("Cannot reach the server at " + url + ": " + e.getMessage() + ".", e);
        } catch (JacksonException e) {
            throw new CommandFailure("The answer from " + url + " is cut short, or is not a Workboard server's.", e);
        } catch (IllegalArgumentException | ClassCastException e) {
            throw new CommandFailure(
                    "Cannot call " + url
                            + ": the address must start with http, https, ws or wss, and the token be one line.",
                    e);
        }
    }

    private int statusUnlessWithdrawn(HttpURLConnection http) throws IOException {
        CompletableFuture<?> hangUp = withdrawn.thenRun(http::disconnect);
        try {
            stopIfWithdrawn();
            return http.getResponseCode();
        } catch (RuntimeException e) {
            // A connection that another thread closes can fail in any way.
            stopIfWithdrawn();
            throw e;
        } finally {
            hangUp.cancel(false);
        }
    }

    private void stopIfWithdrawn() {
        if (withdrawn.isDone()) {
            throw new CancellationException();
        }
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        // A record's own text would show the token.
        return url;
    }
}
