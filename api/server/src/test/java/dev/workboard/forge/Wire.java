package dev.workboard.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between Workboard and a forge's API. It counts the requests, and can lose them or their answers. */
final class Wire implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    final AtomicInteger unchanged = new AtomicInteger();

    /** While this is not 0, each request gets this status, with {@link #retryAfter} if that is set. */
    volatile int refusal;

    volatile String retryAfter;

    /** If this is set, each write is lost once, and when it is sent again, its answer is. Nothing then gets through until {@link #cut} is cleared. */
    volatile boolean losesWrites;

    volatile boolean cut;

    private final Map<String, Integer> sent = new ConcurrentHashMap<>();
    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String api;

    Wire(String api) throws IOException {
        this.api = api;
        http.createContext("/", exchange -> {
            try (exchange) {
                relay(exchange);
            }
        });
        http.start();
    }

    String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    private void relay(HttpExchange exchange) throws IOException {
        String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
        byte[] body = exchange.getRequestBody().readAllBytes();
        requests.add(request);
        if (cut) {
            return;
        }
        if (refusal != 0) {
            Optional.ofNullable(retryAfter)
                    .ifPresent(seconds -> exchange.getResponseHeaders().add("Retry-After", seconds));
            exchange.sendResponseHeaders(refusal, -1);
            return;
        }
        // A new server has another address, which some bodies hold.
        int times = losesWrites && !request.startsWith("GET")
                ? sent.merge(request + new String(body, UTF_8).replaceAll(":\\d+/|[\\d.]+ s", ""), 1, Integer::sum)
                : 0;
        if (times == 1) {
            cut = true;
            return;
        }
        HttpRequest.Builder onward = HttpRequest.newBuilder(URI.create(api + exchange.getRequestURI()))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
        for (String name : List.of("Authorization", "Content-Type", "If-None-Match")) {
            Optional.ofNullable(exchange.getRequestHeaders().getFirst(name))
                    .ifPresent(value -> onward.header(name, value));
        }
        HttpResponse<byte[]> answer = TestServer.HTTP
                .sendAsync(onward.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        if (times == 2) {
            cut = true;
            return;
        }
        unchanged.addAndGet(answer.statusCode() == 304 ? 1 : 0);
        for (String name : List.of("ETag", "Link", "X-Total-Count", "Location")) {
            answer.headers()
                    .firstValue(name)
                    .ifPresent(value ->
                            exchange.getResponseHeaders().add(name, value.startsWith("/") ? url() + value : value));
        }
        exchange.sendResponseHeaders(answer.statusCode(), answer.body().length == 0 ? -1 : answer.body().length);
        exchange.getResponseBody().write(answer.body());
    }

    long count(String pattern) {
        return requests.stream().filter(request -> request.matches(pattern)).count();
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
