package dev.workboard.client;

import static dev.workboard.client.Rpc.params;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Signs a person in through their browser, which brings the provider's answer to a port on loopback, as RFC 8252 has it. */
public final class BrowserLogin {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    public record Outcome(Login login, String person, Instant expiresAt) {}

    private BrowserLogin() {}

    /** Gives the address that the person must open to {@code show}, and waits until they have signed in there. */
    public static Outcome at(String url, Consumer<String> show) {
        RemoteBackend server = Login.server(url.replaceFirst("(?<=[^/])/workboard([/?#].*)?$", ""), "");
        HttpServer listener = listen();
        try {
            JsonNode begun = server.post(
                    "/auth/begin", params().put("port", listener.getAddress().getPort()));
            String address = begun.path("url").asString();
            CompletableFuture<Outcome> outcome = new CompletableFuture<>();
            listener.createContext("/", exchange -> {
                ObjectNode answer = query(exchange);
                // A request that does not carry this attempt's state is no answer to it.
                if (!answer.has("state")
                        || !address.matches(".*[?&]state="
                                + Pattern.quote(answer.path("state").asString()) + "(&.*)?")) {
                    respond(exchange, 404, "Nothing is here.");
                    return;
                }
                try {
                    JsonNode session = server.post("/auth/finish", answer.set("verifier", begun.path("verifier")));
                    respond(exchange, 200, "You are signed in. You can close this tab.");
                    outcome.complete(new Outcome(
                            new Login(server.httpUrl(), session.path("token").asString()),
                            session.path("person").asString(),
                            Instant.ofEpochMilli(session.path("expiresAt").asLong())));
                } catch (CommandFailure refused) {
                    respond(exchange, 403, String.valueOf(refused.getMessage()));
                    outcome.completeExceptionally(refused);
                }
            });
            show.accept(address);
            return outcome.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof CommandFailure refused
                    ? refused
                    : new CommandFailure("Nobody has signed in within " + PATIENCE.toMinutes() + " minutes.", e);
        } finally {
            listener.stop(0);
        }
    }

    private static HttpServer listen() {
        try {
            HttpServer listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            listener.start();
            return listener;
        } catch (IOException e) {
            throw new CommandFailure("Cannot listen on loopback for the browser: " + e.getMessage() + ".", e);
        }
    }

    private static ObjectNode query(HttpExchange exchange) {
        ObjectNode values = params();
        Pattern.compile("(code|state)=([^&]*)")
                .matcher(String.valueOf(exchange.getRequestURI().getRawQuery()))
                .results()
                .forEach(pair -> values.put(pair.group(1), URLDecoder.decode(pair.group(2), UTF_8)));
        return values;
    }

    private static void respond(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
