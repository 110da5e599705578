package dev.workboard.webhooks.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An endpoint that takes only what the Standard Webhooks library verifies. */
public final class WebhookReceiver implements AutoCloseable {
    public static final String SECRET = "whsec_c2lnbnMgdGhlIHRlc3RzJyBtZXNzYWdlcw==";

    public final List<String> triedIds = new CopyOnWriteArrayList<>();
    public final List<JsonNode> taken = new CopyOnWriteArrayList<>();
    public volatile int status = 204;
    public volatile String retryAfter = "soon";
    private final HttpServer http;

    public WebhookReceiver() throws IOException {
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.createContext("/", this::receive);
        http.start();
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            int answer = exchange.getRequestURI().getPath().equals("/elsewhere") ? 204 : status;
            new Webhook(SECRET).verify(body, HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true));
            if (answer == 204) {
                taken.add(JsonMapper.shared().readTree(body));
            }
            triedIds.add(exchange.getRequestHeaders().getFirst("webhook-id"));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.getResponseHeaders().add("Retry-After", retryAfter);
            exchange.sendResponseHeaders(answer, -1);
        } catch (WebhookVerificationException | EmptyWebhookSecretException e) {
            throw new IOException(e);
        }
    }

    public String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort() + "/hook";
    }

    /** The type of each message that was taken, with its card's title. */
    public List<String> news() {
        return taken.stream()
                .map(message -> message.get("type").asString() + " "
                        + message.at("/data/title").asString())
                .toList();
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
