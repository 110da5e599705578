package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The published OpenClaw Gateway as a process on loopback, with everything off that would reach another machine. */
final class RealGateway implements AutoCloseable {
    static final String TAG = "real-gateway";
    static final String TOKEN = "peer-token";

    private static final Path CACHE = Path.of(System.getProperty(
                    "workboard.peer.cache", System.getProperty("user.home") + "/.cache/workboard-peer"))
            .toAbsolutePath();
    static final Path NODE = CACHE.resolve("node/bin/node");
    private static final Path PACKAGE = CACHE.resolve("node_modules/openclaw");
    private static final Path PROGRAM = PACKAGE.resolve("openclaw.mjs");

    /** The scripted model is the only one, so no run can reach a provider. */
    private static final String CONFIG = """
        {
          "gateway": {"mode": "local", "bind": "loopback", "port": %d, "auth": {"mode": "token", "token": "%s"}},
          "update": {"checkOnStart": false},
          "discovery": {"mdns": {"mode": "off"}},
          "models": {
            "mode": "replace",
            "catalogRefresh": {"enabled": false},
            "providers": {"local": {"baseUrl": "%s", "apiKey": "none", "api": "openai-completions",
                                    "models": [{"id": "scripted", "name": "scripted"}]}}
          },
          "agents": {
            "defaults": {"model": {"primary": "local/scripted"}, "heartbeat": {"every": "0m"}},
            "entries": {"main": {"default": true}, "alpha": {}, "beta": {}}
          },
          "tools": {"exec": {"mode": "ask"}},
          "plugins": {"allow": ["workboard"], "slots": {"memory": "none"}, "entries": {"workboard": {"enabled": true}}}
        }
        """;

    final ScriptedModel model;
    final int port;
    private final Path state;
    private Process process;

    /** Installs the Gateway if need be, and configures one in the folder {@code state}. It does not run yet. */
    RealGateway(Path state) throws IOException, InterruptedException {
        install();
        this.state = Files.createDirectories(state).toAbsolutePath();
        port = freePort();
        model = new ScriptedModel();
        Files.writeString(config(), CONFIG.formatted(port, TOKEN, model.url()));
    }

    /** Merges JSON into the configuration, object by object. Any other value is replaced. */
    RealGateway configure(String json) throws IOException {
        JsonNode merged = merge(
                JsonMapper.shared().readTree(config()), JsonMapper.shared().readTree(json));
        Files.writeString(config(), merged.toPrettyString());
        return this;
    }

    String url() {
        return "ws://127.0.0.1:" + port;
    }

    /** Returns when the Gateway is ready. */
    RealGateway start() throws IOException {
        process = openclaw("gateway", "run", "--port", String.valueOf(port))
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(state.resolve("log").toFile()))
                .start();
        process.getOutputStream().close();
        await().atMost(Duration.ofMinutes(3)).until(() -> !process.isAlive() || isReady());
        assertThat(process.isAlive()).as(log()).isTrue();
        return this;
    }

    void stop() {
        if (process != null) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroy();
            process.onExit()
                    .completeOnTimeout(process, 30, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly()
                    .onExit()
                    .join();
            children.forEach(ProcessHandle::destroyForcibly);
            process = null;
        }
    }

    /** Keeps the port and the state. */
    void restart() throws IOException {
        stop();
        start();
    }

    /** Runs OpenClaw's CLI, expects success, and returns its standard output. */
    String cli(String... args) throws IOException, InterruptedException {
        return run(openclaw(args));
    }

    String log() throws IOException {
        return Files.readString(state.resolve("log"));
    }

    @Override
    public void close() {
        stop();
        model.close();
    }

    private Path config() {
        return state.resolve("openclaw.json");
    }

    private boolean isReady() throws InterruptedException {
        try {
            HttpRequest ready = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/readyz"))
                    .timeout(Duration.ofSeconds(10))
                    .build();
            return Program.HTTP
                            .send(ready, HttpResponse.BodyHandlers.discarding())
                            .statusCode()
                    == 200;
        } catch (IOException notListening) {
            return false;
        }
    }

    /** It inherits only the PATH, so that it finds neither a provider's key nor the developer's own OpenClaw. */
    private ProcessBuilder openclaw(String... args) {
        ProcessBuilder builder = withNode(Stream.concat(Stream.of(NODE.toString(), PROGRAM.toString()), Stream.of(args))
                .toArray(String[]::new));
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        state.toString(),
                        "OPENCLAW_STATE_DIR",
                        state.toString(),
                        "OPENCLAW_DISABLE_BONJOUR",
                        "1",
                        "OPENCLAW_NO_RESPAWN",
                        "1",
                        "OPENCLAW_EXEC_SHELL_SNAPSHOT",
                        "0",
                        "OPENCLAW_SKIP_CHANNELS",
                        "1",
                        "OPENCLAW_NO_AUTO_UPDATE",
                        "1",
                        "DO_NOT_TRACK",
                        "1"));
        return builder.directory(state.toFile());
    }

    private static synchronized void install() throws IOException, InterruptedException {
        Files.createDirectories(CACHE);
        if (!Files.isExecutable(NODE)) {
            run(new ProcessBuilder(
                    "micromamba",
                    "create",
                    "-y",
                    "-q",
                    "-p",
                    CACHE.resolve("node").toString(),
                    "-c",
                    "conda-forge",
                    "nodejs=24"));
        }
        if (!Files.exists(PROGRAM)) {
            run(withNode(
                    NODE.resolveSibling("npm").toString(),
                    "install",
                    "--ignore-scripts",
                    "--prefix",
                    CACHE.toString(),
                    "openclaw@2026.9.6"));
            // The one install script that the Gateway needs.
            run(withNode(
                    NODE.toString(),
                    PACKAGE.resolve("scripts/postinstall-bundled-plugins.mjs").toString()));
        }
    }

    private static ProcessBuilder withNode(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("PATH", NODE.getParent() + File.pathSeparator + System.getenv("PATH"));
        return builder;
    }

    private static String run(ProcessBuilder builder) throws IOException, InterruptedException {
        Path out = Files.createTempFile("openclaw", ".out");
        Path err = Files.createTempFile("openclaw", ".err");
        Process running =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            running.getOutputStream().close();
            boolean succeeded = running.waitFor(10, TimeUnit.MINUTES) && running.exitValue() == 0;
            assertThat(succeeded)
                    .as("%s%n%s%s", builder.command(), Files.readString(out), Files.readString(err))
                    .isTrue();
            return Files.readString(out);
        } finally {
            running.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    private static JsonNode merge(JsonNode base, JsonNode extra) {
        if (base instanceof ObjectNode object && extra.isObject()) {
            extra.properties()
                    .forEach(field -> object.set(field.getKey(), merge(object.path(field.getKey()), field.getValue())));
            return object;
        }
        return extra;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
