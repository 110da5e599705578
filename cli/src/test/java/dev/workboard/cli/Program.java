package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged program as a real process. */
final class Program implements AutoCloseable {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Process process;
    final Path data;
    private final Path output;

    Program(Path data, String... args) throws IOException {
        this(command(args), data, Map.of());
    }

    Program(List<String> command, Path data, Map<String, String> environment) throws IOException {
        this.data = data;
        output = Files.createTempFile("workboard", ".out");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("WORKBOARD_") || name.endsWith("_OPTIONS"));
        // No process of a test lives long enough for the optimising compiler to pay off.
        builder.environment().put("WORKBOARD_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        builder.environment().put("WORKBOARD_DATA", data.toString());
        builder.environment().putAll(environment);
        process = builder.start();
    }

    static List<String> command(String... args) {
        return Stream.concat(Stream.of(Path.of("../workboard").toAbsolutePath().toString()), Arrays.stream(args))
                .toList();
    }

    static Program serve(Path data) throws IOException {
        return serve(data, "0");
    }

    static Program serve(Path data, String port) throws IOException {
        return serving(new Program(data, "serve", "--port", port));
    }

    static Program serve(Path data, Map<String, String> environment) throws IOException {
        return serving(new Program(command("serve", "--port", "0"), data, environment));
    }

    static Program serving(Program server) throws IOException {
        await().atMost(Duration.ofMinutes(2))
                .until(() -> server.output().contains("  token  ") || !server.process.isAlive());
        assertThat(server.process.isAlive()).as(server.output()).isTrue();
        return server;
    }

    String output() throws IOException {
        return Files.readString(output);
    }

    String url() throws IOException {
        return Files.readString(data.resolve("address")).strip();
    }

    /** The payload of a call that succeeded. Any other outcome is an IOException. */
    JsonNode call(String method, String params) throws IOException, InterruptedException {
        HttpResponse<String> response = HTTP.send(
                HttpRequest.newBuilder(URI.create(url() + "/rpc/workboard." + method))
                        .header(
                                "Authorization",
                                "Bearer "
                                        + Files.readString(data.resolve("token"))
                                                .strip())
                        .POST(HttpRequest.BodyPublishers.ofString(params))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(response.body());
        }
        return JsonMapper.shared().readTree(response.body());
    }

    boolean ready() throws IOException, InterruptedException {
        return HTTP.send(
                                HttpRequest.newBuilder(URI.create(url() + "/readyz"))
                                        .build(),
                                HttpResponse.BodyHandlers.discarding())
                        .statusCode()
                == 200;
    }

    int exit() throws InterruptedException {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        return process.exitValue();
    }

    /** SIGKILL. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit().join();
        Files.delete(output);
    }
}
