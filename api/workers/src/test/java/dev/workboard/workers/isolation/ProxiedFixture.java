package dev.workboard.workers.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.security.KeyStore;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The machine's proxy is a server of the test's, which plays every host. So no name is looked up, and nothing leaves loopback. */
abstract class ProxiedFixture extends SandboxFixture {
    RecordingServer machinesProxy;
    RecordingServer local;

    @BeforeEach
    void startServers() throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", """
                openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=test \\
                  -addext subjectAltName=DNS:model.test,DNS:allowed.test,DNS:cloud.services.ai.azure.com
                openssl pkcs12 -export -in cert.pem -inkey key.pem -out keys.p12 -passout pass:test""")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(
                KeyStore.getInstance(folder.resolve("keys.p12").toFile(), "test".toCharArray()), "test".toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        machinesProxy = new RecordingServer(tls);
        local = new RecordingServer(null);
        String proxy = "http://me:swordfish@127.0.0.1:" + machinesProxy.port();
        environment.putAll(Map.of(
                "HTTPS_PROXY",
                proxy,
                "http_proxy",
                proxy,
                "CURL_CA_BUNDLE",
                folder.resolve("cert.pem").toString()));
    }

    @AfterEach
    void stopServers() throws IOException {
        if (local != null) {
            machinesProxy.close();
            local.close();
        }
    }
}
