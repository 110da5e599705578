package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.sun.net.httpserver.HttpServer;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.server.Server;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** A person signs the CLI in. The provider is a stand-in on loopback, and the test plays the browser. */
class LoginTest {
    @TempDir
    Path folder;

    private final Map<String, Object> answers = new ConcurrentHashMap<>();
    private HttpServer provider;
    private String issuer;

    @BeforeEach
    void startProvider() throws IOException {
        provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
        answers.put(
                "/.well-known/openid-configuration",
                Map.of(
                        "issuer", issuer,
                        "authorization_endpoint", issuer + "/authorize",
                        "token_endpoint", issuer + "/token",
                        "jwks_uri", issuer + "/keys",
                        "subject_types_supported", List.of("public")));
        provider.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(JsonMapper.shared()
                                .writeValueAsBytes(
                                        answers.get(exchange.getRequestURI().getPath())));
            }
        });
        provider.start();
    }

    @AfterEach
    void stopProvider() {
        provider.stop(0);
    }

    private void vouchFor(AuthenticationRequest request) throws JOSEException {
        ECKey key = new ECKeyGenerator(Curve.P_256).generate();
        long now = Instant.now().getEpochSecond();
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.ES256),
                new JWTClaimsSet.Builder()
                        .issuer(issuer)
                        .audience("workboard")
                        .subject("7")
                        .claim("iat", now)
                        .claim("exp", now + 600)
                        .claim("nonce", request.getNonce().getValue())
                        .claim("email", "engineer@example.invalid")
                        .claim("email_verified", true)
                        .build());
        token.sign(new ECDSASigner(key));
        answers.put("/keys", new JWKSet(key).toJSONObject());
        answers.put("/token", Map.of("access_token", "unused", "token_type", "Bearer", "id_token", token.serialize()));
    }

    @Test
    void commandsGoToTheServerAsThePersonUntilTheyLogOut() throws Exception {
        Path data = Files.createDirectory(folder.resolve("server"));
        Files.writeString(
                data.resolve("workboard.yaml"),
                "signIn: {issuer: '%s', clientId: workboard, people: {engineer@example.invalid: [write]}}"
                        .formatted(issuer));
        Shell admin = Shell.on(data);
        Shell person = Shell.on(folder.resolve("laptop"));
        try (Server server = admin.serve()) {
            StringWriter said = new StringWriter();
            Terminal terminal = new Terminal(
                    person.environment(), InputStream.nullInputStream(), new PrintWriter(said), new PrintWriter(said));
            CompletableFuture<Integer> exit = CompletableFuture.supplyAsync(
                    () -> Main.run(terminal, "login", server.url()), task -> new Thread(task).start());
            await().until(() -> said.toString().contains(issuer));
            AuthenticationRequest request = AuthenticationRequest.parse(URI.create(
                    said.toString().substring(said.toString().indexOf(issuer)).strip()));
            vouchFor(request);
            HttpClient.newBuilder()
                    .followRedirects(HttpClient.Redirect.NORMAL)
                    .build()
                    .send(
                            HttpRequest.newBuilder(URI.create(
                                            request.getRedirectionURI() + "?code=any&state=" + request.getState()))
                                    .build(),
                            HttpResponse.BodyHandlers.discarding());
            assertThat(exit.join()).as(said.toString()).isZero();

            String card = person.create("Mine");
            assertThat(admin.run("history", card).ok()).contains("engineer@example.invalid");
            assertThat(Shell.on(folder.resolve("laptop"), "WORKBOARD_TOKEN", "that-of-an-agent-here")
                            .run("list")
                            .ok())
                    .doesNotContain("Mine");

            person.run("logout").ok();
            assertThat(admin.run("keys", "list").ok()).doesNotContain("session:");
            assertThat(person.run("list").ok()).doesNotContain("Mine");
        }
    }
}
