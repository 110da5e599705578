package dev.workboard.forge;

import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.workboard.domain.Sha256;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Serves a {@link GitHubModel} over HTTP as GitHub does, with pages and ETags. Each request and each answer is checked against GitHub's description. */
final class GitHubStandIn extends TestForge implements AutoCloseable {
    final GitHubModel model;
    final List<Throwable> faults = new CopyOnWriteArrayList<>();

    private final GitHubDescription description = GitHubDescription.get();
    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Path bare;

    GitHubStandIn(Path folder) throws IOException {
        bare = Files.createDirectories(folder.resolve("github.git"));
        model = new GitHubModel(bare);
        http.createContext("/", exchange -> {
            try (exchange) {
                serve(exchange);
            } catch (RuntimeException | AssertionError fault) {
                faults.add(new AssertionError(exchange.getRequestMethod() + " " + exchange.getRequestURI(), fault));
            }
        });
        http.start();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestMethod();
        String path = exchange.getRequestURI().getRawPath();
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        if (path.equals("/logs")) {
            assertThat(authorization).as("the host of the logs gets no token").isNull();
            reply(exchange, 200, model.log.getBytes(UTF_8));
            return;
        }
        String template = description.templateOf(method, path);
        JsonNode operation = description.operation(method, template);
        Map<String, String> query = Stream.ofNullable(exchange.getRequestURI().getRawQuery())
                .flatMap(all -> Stream.of(all.split("&")))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
        JsonNode body = JsonMapper.shared().readTree(exchange.getRequestBody());
        description.checkRequest(operation, query, body);
        String account = ACCOUNTS.stream()
                .filter(name -> authorization.equals("Bearer " + token(name)))
                .findFirst()
                .orElseThrow();
        GitHubModel.Answer answer = model.answer(new GitHubModel.Call(
                account,
                method + " " + template.replace("/repos/{owner}/{repo}", ""),
                List.of(path.split("/")),
                query,
                body));
        JsonNode given = JsonMapper.shared().valueToTree(answer.body());
        if (given.isArray() && method.equals("GET")) {
            int size = Integer.parseInt(query.getOrDefault("per_page", "30"));
            int page = Integer.parseInt(query.getOrDefault("page", "1"));
            if (given.size() > page * size) {
                exchange.getResponseHeaders()
                        .add("Link", "<" + api() + path + "?page=" + (page + 1) + ">; rel=\"next\"");
            }
            given = JsonMapper.shared()
                    .valueToTree(given.valueStream()
                            .skip((page - 1L) * size)
                            .limit(size)
                            .toList());
        }
        String tag = "\"" + Sha256.hex(given.toString().getBytes(UTF_8)) + "\"";
        if (tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
            exchange.sendResponseHeaders(304, -1);
            return;
        }
        exchange.getResponseHeaders()
                .add(answer.status() == 302 ? "Location" : "ETag", answer.status() == 302 ? "/logs" : tag);
        reply(
                exchange,
                answer.status(),
                JsonMapper.shared().writeValueAsBytes(description.answer(operation, answer.status(), given)));
    }

    private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    String kind() {
        return "github";
    }

    @Override
    String api() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    @Override
    String ownerAndName() {
        return "acme/app";
    }

    @Override
    String token(String account) {
        return "token-of-the-" + account;
    }

    @Override
    String gitUrl() {
        return bare.toString();
    }

    @Override
    String adminsGitUrl() {
        return gitUrl();
    }

    @Override
    void protect(int approvals) {
        model.requiredApprovals = approvals;
    }

    @Override
    void allowOnly(String method) {
        model.methods = Set.of(method);
    }

    @Override
    JsonNode review(String account, long number, boolean approves, String body, String path, String lineComment) {
        return call(
                account,
                "POST",
                repository() + "/pulls/" + number + "/reviews",
                "event",
                approves ? "APPROVE" : "REQUEST_CHANGES",
                "body",
                body,
                "comments",
                path == null ? List.of() : List.of(map("path", path, "line", 1, "body", lineComment)));
    }

    @Override
    void mergeByHand(long number) {
        call("reviewer", "PUT", repository() + "/pulls/" + number + "/merge", "merge_method", "merge");
    }

    @Override
    void setLabel(String account, long issue, boolean present) {
        String labels = repository() + "/issues/" + issue + "/labels";
        if (present) {
            call(account, "POST", labels, "labels", List.of("workboard"));
        } else {
            call(account, "DELETE", labels + "/workboard");
        }
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
