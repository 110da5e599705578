package dev.workboard.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.config.DataFolder;
import dev.workboard.server.Server;
import dev.workboard.testkit.Postgres;
import dev.workboard.testkit.TestStore;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real server on a free port of the loopback address. */
public final class TestServer implements AutoCloseable {
    public static final String TOKEN = "owner-test-token";
    public static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static final int LONGEST_CHECKED = 20_000;

    /** An HTTP answer. */
    public record Reply(int status, String text) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(text);
        }

        public JsonNode ok() {
            assertThat(status).as(text).isEqualTo(200);
            return json();
        }

        public String message() {
            return json().at("/error/message").asString();
        }
    }

    /** How far the server's clock is ahead. */
    public final AtomicLong skewMs = new AtomicLong();

    public final DataFolder folder;
    private final Server server;

    public TestServer(Path data, Map<String, String> settings) {
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("WORKBOARD_TOKEN", TOKEN);
        environment.putIfAbsent("PATH", System.getenv("PATH"));
        environment.computeIfAbsent(DataFolder.DATABASE_URL, name -> Postgres.ifChosenFor(data));
        folder = DataFolder.open(data, environment);
        if (folder.databaseUrl() == null) {
            TestStore.sqliteAt(folder.path().resolve("events.sqlite"));
        }
        server = Server.start(
                new Server.Options(
                        folder,
                        environment,
                        settings.containsKey("WORKBOARD_PORT") ? null : 0,
                        null,
                        () -> Instant.now().plusMillis(skewMs.get())),
                progress -> {});
    }

    public TestServer(Path data) {
        this(data, Map.of());
    }

    /** The time on the server's clock, in epoch milliseconds. */
    public long now() {
        return System.currentTimeMillis() + skewMs.get();
    }

    public String url() {
        return server.url();
    }

    public String frontUrl() {
        return server.frontUrl().orElseThrow();
    }

    public Peer connect(String... scopes) {
        Peer peer = Peer.open(url(), builder -> {});
        assertThat(peer.signIn(TOKEN, scopes).get("ok").asBoolean()).isTrue();
        return peer;
    }

    /** Calls {@code workboard.<method>} as the owner, and expects success. Params are names and values in turn. */
    public JsonNode call(String method, Object... params) {
        return rpc(TOKEN, method, params).ok();
    }

    /** The same for a method of the Gateway protocol, which has no prefix. */
    public Reply plain(String method, Object... params) {
        return post("/rpc/" + method, TOKEN, JsonMapper.shared().writeValueAsString(map(params)));
    }

    /** The same for a tool without one. */
    public Reply plainTool(String token, String tool, Object... args) {
        return post(
                "/tools/invoke", token, JsonMapper.shared().writeValueAsString(map("tool", tool, "args", map(args))));
    }

    public Reply rpc(String token, String method, Object... params) {
        return post("/rpc/workboard." + method, token, JsonMapper.shared().writeValueAsString(map(params)));
    }

    public Reply tool(String token, String agentId, String tool, Object... args) {
        return post(
                "/tools/invoke",
                token,
                JsonMapper.shared()
                        .writeValueAsString(map("tool", "workboard_" + tool, "agentId", agentId, "args", map(args))));
    }

    public String create(String title, Object... params) {
        return call(
                        "cards.create",
                        Stream.concat(Stream.of("title", title), Arrays.stream(params))
                                .toArray())
                .at("/card/id")
                .asString();
    }

    public JsonNode card(String id) {
        return call("cards.runs", "id", id).get("card");
    }

    public Reply post(String path, String token, String body, String... headers) {
        HttpRequest.Builder request = request(path, token).POST(HttpRequest.BodyPublishers.ofString(body));
        Reply reply = send(headers.length == 0 ? request : request.headers(headers));
        if (path.startsWith("/rpc/") && reply.status == 200 && reply.text.length() < LONGEST_CHECKED) {
            AnswerTypes.check(path.substring("/rpc/".length()), reply.json());
        }
        return reply;
    }

    public Reply get(String path, String token) {
        return send(request(path, token));
    }

    private HttpRequest.Builder request(String path, String token) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + path));
        return token == null ? request : request.header("Authorization", "Bearer " + token);
    }

    private static Reply send(HttpRequest.Builder request) {
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.body());
    }

    public static Map<String, Object> map(Object... namesAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            map.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return map;
    }

    /** The text at a path in each item of a list. */
    public static List<String> each(JsonNode list, String pointer) {
        return list.valueStream().map(item -> item.at(pointer).asString()).toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
