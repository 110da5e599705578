package dev.workboard.domain.card;

import dev.workboard.domain.session.SessionKey;
import java.util.Optional;

/** Relates a card to the session key of its worker, in both directions. */
public final class WorkerSessions {
    private static final String WORKER = "subagent:workboard-";
    private static final int UUID_LENGTH = 36;

    private WorkerSessions() {}

    /** The key under which a card's worker runs, the same at every start. */
    public static String keyOf(Card card) {
        String agent = card.get(Field.AGENT_ID);
        return (agent == null ? "" : "agent:" + SessionKey.part(agent) + ":") + WORKER
                + SessionKey.part(card.board().value()) + "-"
                + SessionKey.part(card.id().value());
    }

    /** The card whose worker this session may be. */
    public static Optional<CardId> cardOf(String canonicalKey) {
        return SessionKey.restOf(canonicalKey).startsWith(WORKER) && canonicalKey.length() > UUID_LENGTH
                ? Optional.of(new CardId(canonicalKey.substring(canonicalKey.length() - UUID_LENGTH)))
                : Optional.empty();
    }

    /** An unassigned card's worker may run under any agent. */
    public static boolean isWorkerOf(String canonicalKey, Card card) {
        return SessionKey.canonical(keyOf(card), SessionKey.agentOf(canonicalKey))
                .equals(canonicalKey);
    }
}
