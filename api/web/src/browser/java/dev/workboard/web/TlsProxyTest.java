package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestServer;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import javax.net.ServerSocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TlsProxyTest extends WidgetTest {
    @Test
    void aWidgetRunsAndReadsBehindAProxyThatEndsTls() throws Exception {
        ServerSocketFactory tls = selfSigned();
        int sandboxPort;
        try (ServerSocket free = new ServerSocket(0)) {
            sandboxPort = free.getLocalPort();
        }
        try (Relay sandbox = new Relay(tls, () -> sandboxPort);
                Relay main = new Relay(tls, () -> URI.create(server.url()).getPort())) {
            server.close();
            server = new TestServer(
                    folder,
                    Map.of(
                            "WORKBOARD_SANDBOX_PORT",
                            String.valueOf(sandboxPort),
                            "WORKBOARD_SANDBOX_ORIGIN",
                            "https://localhost:" + sandbox.port()));
            server.create("One");
            pin(
                    "count",
                    "<p></p><script>openclaw.data.read('workboard.stats').then(({total}) => document.querySelector('p').textContent = total)</script>",
                    "tools",
                    List.of("workboard.stats"));
            open(
                    "https://127.0.0.1:" + main.port() + "/workboard?session=" + HOME,
                    TOKEN,
                    browser -> browser.setIgnoreHTTPSErrors(true));
            button("Allow").click();

            expect(inside("count").locator("p")).hasText("1");
        }
    }

    private ServerSocketFactory selfSigned() throws Exception {
        Path file = folder.resolve("proxy.p12");
        String password = "changeit";
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        password)
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(file.toFile(), password.toCharArray()), password.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context.getServerSocketFactory();
    }
}
