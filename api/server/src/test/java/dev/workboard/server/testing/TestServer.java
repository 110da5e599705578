package dev.workboard.server.testing;

import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.config.DataFolder;
import dev.workboard.protocol.testing.AnswerTypes;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.protocol.testing.TestClient;
import dev.workboard.server.Server;
import dev.workboard.testkit.Postgres;
import dev.workboard.testkit.TestStore;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.json.JsonMapper;

/** A real server on a free port of the loopback address. */
public final class TestServer extends TestClient implements AutoCloseable {
    public static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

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
        return connect(List.of(), scopes);
    }

    /** Connects as a client that asks for the reasons of refusals, which OpenClaw's own clients are not sent. */
    public Peer connectForReasons(String... scopes) {
        return connect(List.of("refusal-reasons"), scopes);
    }

    private Peer connect(List<String> caps, String... scopes) {
        Peer peer = Peer.open(url(), builder -> {});
        assertThat(peer.signIn(TOKEN, caps, scopes).get("ok").asBoolean()).isTrue();
        return peer;
    }

    @Override
    public Reply send(String token, String method, String params) {
        return post("/rpc/" + method, token, params);
    }

    /** Calls a tool whose name has no prefix. */
    public Reply plainTool(String token, String tool, Object... args) {
        return post(
                "/tools/invoke", token, JsonMapper.shared().writeValueAsString(map("tool", tool, "args", map(args))));
    }

    public Reply tool(String token, String agentId, String tool, Object... args) {
        return post(
                "/tools/invoke",
                token,
                JsonMapper.shared()
                        .writeValueAsString(map("tool", "workboard_" + tool, "agentId", agentId, "args", map(args))));
    }

    public Reply post(String path, String token, String body, String... headers) {
        HttpRequest.Builder request = request(path, token).POST(HttpRequest.BodyPublishers.ofString(body));
        Reply reply = send(headers.length == 0 ? request : request.headers(headers));
        if (path.startsWith("/rpc/")) {
            AnswerTypes.check(path.substring("/rpc/".length()), reply);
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

    @Override
    public void close() {
        server.close();
    }
}
