package dev.workboard.protocol.access;

import dev.workboard.domain.SecretHash;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A new key: {@code wba_} for an agent, {@code wbo_} for an operator or {@code wbr_} for a runner, an id to find it by, and 192 random bits. */
public record Secret(String id, String text) {
    public static final String AGENT_PREFIX = "wba_";
    public static final String OPERATOR_PREFIX = "wbo_";
    public static final String RUNNER_PREFIX = "wbr_";

    private static final Pattern FORM = Pattern.compile("wb[aor]_([0-9a-f]{16})_[0-9a-f]{48}");
    private static final SecureRandom RANDOM = new SecureRandom();

    public static Secret create(String prefix) {
        String id = random(8);
        return new Secret(id, prefix + id + "_" + random(24));
    }

    public static boolean isKey(String token) {
        return idOf(token).isPresent();
    }

    static Optional<String> idOf(String token) {
        Matcher form = FORM.matcher(token);
        return form.matches() ? Optional.of(form.group(1)) : Optional.empty();
    }

    /** Returns this many random bytes, written in hex. */
    public static String random(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    public SecretHash hash() {
        return SecretHash.of(text, random(16));
    }

    @Override
    public String toString() {
        return id; // never the key
    }
}
