package dev.workboard.protocol.signin;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.ServerTest;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SignInTest extends ServerTest {
    private StandInProvider provider;
    private String verifier;
    private AuthenticationRequest request;

    @BeforeEach
    void begin() throws Exception {
        provider = new StandInProvider();
        Files.writeString(server.folder.settings(), """
                signIn:
                  issuer: %s
                  clientId: workboard
                  clientSecret: only-for-this-test
                  groups: {engineers: [read, write]}
                  people: {Auditor@example.invalid: [read]}
                """.formatted(provider.issuer));
        server.call("settings.reload");
        JsonNode begun = server.post("/auth/begin", null, "{}").ok();
        verifier = begun.get("verifier").asString();
        request = AuthenticationRequest.parse(URI.create(begun.get("url").asString()));
    }

    @AfterEach
    void stopProvider() {
        provider.close();
    }

    private JWTClaimsSet.Builder claims() {
        long now = Instant.now().getEpochSecond();
        return new JWTClaimsSet.Builder()
                .issuer(provider.issuer)
                .audience("workboard")
                .subject("7")
                .claim("iat", now - 7200)
                .claim("exp", now + 600)
                .claim("nonce", request.getNonce().getValue())
                .claim("email", "engineer@example.invalid")
                .claim("email_verified", true)
                .claim("groups", List.of("engineers"));
    }

    private Reply finish(String idToken, String state) {
        provider.idToken = idToken;
        return server.post(
                "/auth/finish",
                null,
                JsonMapper.shared().writeValueAsString(Map.of("verifier", verifier, "state", state, "code", "any")));
    }

    private Reply finish(JWTClaimsSet.Builder claims) throws Exception {
        return finish(
                StandInProvider.signed(claims.build(), provider.key),
                request.getState().getValue());
    }

    @Test
    void thePersonIsTheActorUntilTheSessionExpiresOrIsEnded() throws Exception {
        String token = finish(claims()).ok().get("token").asString();
        server.rpc(token, "cards.create", "title", "Mine").ok();
        assertThat(server.call("events.read", "types", List.of("CardCreated"))
                        .at("/events/0/actor/id")
                        .asString())
                .isEqualTo("engineer@example.invalid");
        assertThat(server.rpc(token, "keys.list").status()).isEqualTo(403);

        server.call(
                "keys.revoke",
                "name",
                server.call("keys.list").at("/keys/0/name").asString());
        assertThat(server.rpc(token, "cards.list").status()).isEqualTo(401);

        String second = finish(claims()).ok().get("token").asString();
        server.skewMs.set(Duration.ofHours(13).toMillis());
        assertThat(server.rpc(second, "cards.list").status()).isEqualTo(401);
    }

    @Test
    void aTokenThatFailsAnyCheckOpensNoSession() throws Exception {
        String state = request.getState().getValue();
        assertThat(List.of(
                        finish(claims().issuer("https://other.example.invalid")),
                        finish(claims().audience("other")),
                        finish(claims().claim("nonce", "other")),
                        finish(claims().claim("exp", Instant.now().getEpochSecond() - 3600)),
                        finish(StandInProvider.signed(claims().build(), StandInProvider.newKey()), state),
                        finish(new PlainJWT(claims().build()).serialize(), state),
                        finish(StandInProvider.signed(claims().build(), provider.key), "0".repeat(64))))
                .allSatisfy(reply -> {
                    assertThat(reply.status()).isEqualTo(401);
                    assertThat(reply.text()).contains("sign_in_failed");
                });
        assertThat(server.call("keys.list").get("keys")).isEmpty();
    }

    @Test
    void onlyAGroupOrAVerifiedAddressGivesAccess() throws Exception {
        JWTClaimsSet.Builder auditor =
                claims().claim("groups", List.of("others")).claim("email", "auditor@example.invalid");

        assertThat(finish(auditor).ok().get("scopes")).hasToString("[\"read\"]");
        assertThat(finish(auditor.claim("email_verified", false)).status()).isEqualTo(403);
    }
}
