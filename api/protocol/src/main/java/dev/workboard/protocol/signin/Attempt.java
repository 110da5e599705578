package dev.workboard.protocol.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.Nonce;
import dev.workboard.domain.Sha256;
import dev.workboard.protocol.access.Secret;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One attempt to sign in. Its client keeps the PKCE verifier, from which the state and the nonce are derived. So the server stores
 * nothing meanwhile, and any node can finish what another has begun.
 */
public record Attempt(String verifier) {
    private static final Pattern STATE = Pattern.compile("[0-9a-f]{64}(?:\\.(\\d{1,5}))?");

    public Attempt {
        if (!verifier.matches("[0-9a-f]{64}")) {
            throw SignIn.failure("This sign-in was not begun here. Begin it again.");
        }
    }

    static Attempt fresh() {
        return new Attempt(Secret.random(32));
    }

    /** Returns the loopback port of the CLI that waits for this state, or nothing if a page does. */
    public static Optional<String> portIn(String state) {
        Matcher parts = STATE.matcher(state);
        return parts.matches() ? Optional.ofNullable(parts.group(1)) : Optional.empty();
    }

    State state(int port) {
        return new State(derive("state") + (port == 0 ? "" : "." + port));
    }

    void requireState(String state) {
        if (!STATE.matcher(state).matches() || !state.startsWith(derive("state"))) {
            throw SignIn.failure("The provider's answer belongs to another sign-in: its state is wrong. Begin again.");
        }
    }

    Nonce nonce() {
        return new Nonce(derive("nonce"));
    }

    CodeVerifier codeVerifier() {
        return new CodeVerifier(verifier);
    }

    private String derive(String purpose) {
        return Sha256.hex((purpose + ":" + verifier).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "an attempt to sign in"; // never the verifier
    }
}
