package dev.workboard.domain;

import java.math.BigInteger;
import java.util.List;

/**
 * Finds a secret in a text without knowing it. A runner gives these to the server, which can then mask the runner's secrets in its workers' calls.
 *
 * @param rolling 16 bits of a rolling hash, so that the real one is computed at few places of a text
 */
public record SecretFingerprint(int length, int rolling, SecretHash hash) {
    public static final int MOST = 50;
    public static final int LONGEST = 4096;

    private static final int BASE = 31;
    private static final int BITS = 0xFFFF;

    public static List<SecretFingerprint> of(List<String> secrets, String salt) {
        return secrets.stream()
                .filter(secret -> secret.length() <= LONGEST)
                .limit(MOST)
                .map(secret ->
                        new SecretFingerprint(secret.length(), secret.hashCode() & BITS, SecretHash.of(secret, salt)))
                .toList();
    }

    public String mask(String text) {
        int leaving = BigInteger.valueOf(BASE)
                .modPow(BigInteger.valueOf(length), BigInteger.valueOf(BITS + 1L))
                .intValue();
        int window = 0;
        for (int end = 1; end <= text.length(); end++) {
            window =
                    window * BASE + text.charAt(end - 1) - (end > length ? leaving * text.charAt(end - 1 - length) : 0);
            if (end >= length && (window & BITS) == rolling) {
                String candidate = text.substring(end - length, end);
                if (hash.matches(candidate)) {
                    return text.replace(candidate, "[redacted]");
                }
            }
        }
        return text;
    }
}
