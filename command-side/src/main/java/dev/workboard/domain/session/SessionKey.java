package dev.workboard.domain.session;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Session keys, which are {@code agent:<agentId>:<rest>} in lower case. */
public final class SessionKey {
    public static final int LIMIT = 512;

    private static final Pattern PREFIXED = Pattern.compile("agent:([^:]+):(.+)", Pattern.DOTALL);
    private static final String WORKER = "subagent:workboard-";
    private static final int PART_LIMIT = 96;
    private static final int UUID_LENGTH = 36;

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

    static String restOf(String canonicalKey) {
        return canonicalKey.substring(canonicalKey.indexOf(':', "agent:".length()) + 1);
    }

    /** The key under which a card's worker runs, the same at every start. */
    public static String forWorker(Card card) {
        String agent = card.get(Field.AGENT_ID);
        return (agent == null ? "" : "agent:" + part(agent) + ":") + WORKER
                + part(card.board().value()) + "-" + part(card.id().value());
    }

    /** The card whose worker this session may be. */
    public static Optional<CardId> cardOf(String canonicalKey) {
        return restOf(canonicalKey).startsWith(WORKER) && canonicalKey.length() > UUID_LENGTH
                ? Optional.of(new CardId(canonicalKey.substring(canonicalKey.length() - UUID_LENGTH)))
                : Optional.empty();
    }

    /** An unassigned card's worker may run under any agent. */
    public static boolean isWorkerOf(String canonicalKey, Card card) {
        return canonical(forWorker(card), agentOf(canonicalKey)).equals(canonicalKey);
    }

    /** Text made safe for a key or a file name. */
    public static String part(String text) {
        String safe = text.replaceAll("[^A-Za-z0-9_]+", "-");
        return safe.substring(0, Math.min(safe.length(), PART_LIMIT));
    }
}
