package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("slow")
class TlsIT {
    @TempDir
    Path data;

    private String run(String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(data.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void withACertificateBothPortsSpeakTlsAndTheCliStillWorks() throws Exception {
        run(
                "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
                        .split(" ", -1));
        int sandbox;
        try (ServerSocket free = new ServerSocket(0)) {
            sandbox = free.getLocalPort();
        }
        Map<String, String> tls = Map.of(
                "WORKBOARD_TLS_CERTIFICATE",
                data + "/cert.pem",
                "WORKBOARD_TLS_KEY",
                data + "/key.pem",
                "WORKBOARD_SANDBOX_PORT",
                String.valueOf(sandbox));

        try (Program server = Program.serve(data, tls)) {
            String url = server.output().lines().findFirst().orElseThrow().replaceFirst(".* ", "");

            Shell.on(data).create("Through the server");

            assertThat(url).startsWith("https://");
            assertThat(Shell.on(
                                    data,
                                    "WORKBOARD_TLS_CERTIFICATE",
                                    data + "/cert.pem",
                                    "WORKBOARD_TLS_KEY",
                                    data + "/key.pem")
                            .run("link", url)
                            .failure())
                    .contains("--mcp-url");
            assertThat(run("curl", "-sS", "--noproxy", "*", "--cacert", "cert.pem", url + "/readyz"))
                    .isEqualTo("{\"ready\":true}");
            assertThat(run("curl", "-sSI", "--noproxy", "*", "--cacert", "cert.pem", "https://127.0.0.1:" + sandbox))
                    .startsWith("HTTP/1.1");
        }
    }

    @Test
    void aFileThatIsNoCertificateIsNamed() throws Exception {
        Path junk = Files.writeString(data.resolve("junk.pem"), "junk");
        Shell shell =
                Shell.on(data, "WORKBOARD_TLS_CERTIFICATE", junk.toString(), "WORKBOARD_TLS_KEY", junk.toString());

        assertThatThrownBy(shell::serve).hasMessageContainingAll("junk.pem", "PEM");
    }

    @Test
    void listeningBeyondLoopbackWithoutTlsIsWarnedOfAlsoInJson() throws Exception {
        try (Program server =
                Program.serve(data, Map.of("WORKBOARD_BIND", "0.0.0.0", "WORKBOARD_LOG_FORMAT", "json"))) {
            JsonNode warning = JsonMapper.shared()
                    .readTree(server.output().lines().findFirst().orElseThrow());

            assertThat(warning.get("level").asString()).isEqualTo("WARN");
            assertThat(warning.get("message").asString()).contains("without TLS");
        }
    }
}
