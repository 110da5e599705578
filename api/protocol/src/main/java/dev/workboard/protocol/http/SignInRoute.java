package dev.workboard.protocol.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.signin.Attempt;
import dev.workboard.protocol.signin.SignIn;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** The steps of a sign-in under {@code /auth}. They use no cookie, so no other site's page can act with a person's session. */
final class SignInRoute extends Route {
    private final SignIn signIn;
    private final Credentials credentials;

    SignInRoute(SignIn signIn, Credentials credentials) {
        super("");
        this.signIn = signIn;
        this.credentials = credentials;
    }

    @Override
    CompletableFuture<?> answer(HttpServletRequest request) throws IOException {
        String origin = requireNonNullElse(
                request.getHeader("Origin"), request.getScheme() + "://" + request.getHeader("Host"));
        return switch (request.getMethod() + " " + request.getPathInfo()) {
            case "GET /options" -> CompletableFuture.completedFuture(Map.of("signIn", signIn.isOffered()));
            case "POST /begin" ->
                signIn.begin(origin, body(request).path("port").asInt(0) & 0xFFFF);
            case "GET /callback" -> CompletableFuture.completedFuture(toClient(request));
            case "POST /finish" -> {
                JsonNode body = body(request);
                yield signIn.finish(
                        origin,
                        new Attempt(body.path("verifier").asString("")),
                        body.path("state").asString(""),
                        body.path("code").asString(""));
            }
            case "POST /end" -> signIn.end(identify(credentials, request)).thenApply(ended -> Map.of("ok", true));
            default ->
                throw Failure.invalidRequest(
                                404, RequestFault.UNKNOWN_ROUTE, "Nothing is here. Open /workboard to sign in.")
                        .rejection();
        };
    }

    /** Passes the provider's answer on to the page or the CLI that has begun the attempt. Its code is of no use without their verifier. */
    private static Redirect toClient(HttpServletRequest request) {
        String state = requireNonNullElse(request.getParameter("state"), "");
        String answer = "state=" + URLEncoder.encode(state, UTF_8) + "&code="
                + URLEncoder.encode(requireNonNullElse(request.getParameter("code"), ""), UTF_8);
        return new Redirect(Attempt.portIn(state)
                        .map(port -> "http://127.0.0.1:" + port + "/?")
                        .orElse("/workboard#")
                + answer);
    }
}
