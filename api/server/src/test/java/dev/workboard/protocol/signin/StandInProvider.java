package dev.workboard.protocol.signin;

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
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.json.JsonMapper;

/** An OpenID Connect provider on loopback that gives whatever token a test has chosen, as no real one would. */
final class StandInProvider implements AutoCloseable {
    final ECKey key = newKey();
    final String issuer;
    volatile String idToken = "";
    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    StandInProvider() throws IOException, JOSEException {
        issuer = "http://127.0.0.1:" + http.getAddress().getPort();
        serve(
                "/.well-known/openid-configuration",
                () -> Map.of(
                        "issuer", issuer,
                        "authorization_endpoint", issuer + "/authorize",
                        "token_endpoint", issuer + "/token",
                        "jwks_uri", issuer + "/keys",
                        "subject_types_supported", List.of("public")));
        serve("/keys", () -> new JWKSet(key).toJSONObject());
        serve("/token", () -> Map.of("access_token", "unused", "token_type", "Bearer", "id_token", idToken));
        http.start();
    }

    static ECKey newKey() throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID("only").generate();
    }

    static String signed(JWTClaimsSet claims, ECKey with) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID("only").build(), claims);
        token.sign(new ECDSASigner(with));
        return token.serialize();
    }

    private void serve(String path, Supplier<Object> answer) {
        http.createContext(path, exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(JsonMapper.shared().writeValueAsBytes(answer.get()));
            }
        });
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
