package dev.workboard.domain.session;

import java.util.Locale;
import java.util.regex.Pattern;

/** Session keys, which are {@code agent:<agentId>:<rest>} in lower case. */
public final class SessionKey {
    public static final int LIMIT = 512;

    private static final Pattern PREFIXED = Pattern.compile("agent:([^:]+):(.+)", Pattern.DOTALL);
    private static final int PART_LIMIT = 96;

    private SessionKey() {}

    /** A key without the prefix belongs to {@code main}. */
    public static String canonical(String key) {
        return canonical(key, "main");
    }

    public static String canonical(String key, String defaultAgent) {
        String lower = key.toLowerCase(Locale.ROOT);
        return PREFIXED.matcher(lower).matches()
                ? lower
                : "agent:" + defaultAgent.toLowerCase(Locale.ROOT) + ":" + lower;
    }

    public static String agentOf(String canonicalKey) {
        return canonicalKey.substring("agent:".length(), canonicalKey.indexOf(':', "agent:".length()));
    }

    public static String restOf(String canonicalKey) {
        return canonicalKey.substring(canonicalKey.indexOf(':', "agent:".length()) + 1);
    }

    /** Text made safe for a key or a file name. */
    public static String part(String text) {
        String safe = text.replaceAll("[^A-Za-z0-9_]+", "-");
        return safe.substring(0, Math.min(safe.length(), PART_LIMIT));
    }
}
