package dev.workboard.domain.access;

import dev.workboard.domain.Actor;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.access.KeyEvent.KeyIssued;
import dev.workboard.domain.card.CardId;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A named credential: an agent's, for tools; an operator's, for methods within its scopes; or a runner's.
 *
 * @param boards the only boards that it can use, if it is limited
 * @param runnerAgents the agents that it may run, if it is a runner's
 * @param checks is set if its runners may run checks
 * @param card the id of the card for whose run it was lent, if it was
 * @param session is set if the key is a person's sign-in
 */
public record AccessKey(
        String name,
        @Nullable String agentId,
        List<Scope> scopes,
        long createdAt,
        @Nullable List<String> boards,
        @Nullable List<String> runnerAgents,
        @Nullable Boolean checks,
        @Nullable String card,
        KeyEvent.@Nullable PersonSignedIn session) {
    public static final StreamType<AccessKey, KeyEvent> STREAM =
            new StreamType<>("key", AccessKey.class, KeyEvent.class, AccessKey::fold);

    /** The name under which the log records the owner token. Its holder is recorded as {@link #OWNER}. */
    public static final String OWNER_KEY = "owner";

    public static final String OWNER = "gateway-owner";

    /**
     * The key name that the log records for callers who come through front mode, so that they do not count as the
     * owner.
     */
    public static final String FRONT_KEY = "front";

    /** The key name that the log records for a verdict which was read from a coding agent's output. */
    public static final String ENGINE_KEY = "run:engine";

    public static final Set<String> RESERVED = Set.of(OWNER, OWNER_KEY, FRONT_KEY);

    private static final String REVIEW_PREFIX = "review:";

    public boolean hasExpired(long now) {
        return session != null && session.expiresAt() <= now;
    }

    public boolean allowsChecks() {
        return Boolean.TRUE.equals(checks);
    }

    /**
     * Returns the name of the key of a coding agent that reviews a card. The change's code can read that key, so it can only read, and ask
     * whether a verdict on that card would be valid. No issued key can have such a name.
     */
    public static String nameForReviewOf(CardId card) {
        return REVIEW_PREFIX + card.value();
    }

    /** Whether the actor uses a key that is {@linkplain #nameForReviewOf for a review}. */
    public static boolean isForReview(Actor actor) {
        return actor.key() != null && actor.key().startsWith(REVIEW_PREFIX);
    }

    /** Whether the actor is an agent with a key of its own, and not the owner acting as that agent. */
    public static boolean limitsToAgent(Actor actor) {
        return actor.type() == Actor.Type.AGENT
                && actor.key() != null
                && !actor.key().equals(OWNER_KEY);
    }

    private static @Nullable AccessKey fold(
            String name, @Nullable AccessKey before, List<? extends KeyEvent> write, long at) {
        if (!(write.get(0) instanceof KeyIssued issued)) {
            return null;
        }
        List<String> boards = null;
        List<String> agents = null;
        Boolean checks = null;
        KeyEvent.PersonSignedIn session = null;
        for (KeyEvent event : write) {
            if (event instanceof KeyEvent.KeyLimitedToBoards limited) {
                boards = limited.boards();
            } else if (event instanceof KeyEvent.RunnerAdmitted admitted) {
                agents = admitted.agents();
            } else if (event instanceof KeyEvent.RunnerAdmittedToChecks) {
                checks = true;
            } else if (event instanceof KeyEvent.PersonSignedIn signedIn) {
                session = signedIn;
            }
        }
        return new AccessKey(name, issued.agentId(), issued.scopes(), at, boards, agents, checks, null, session);
    }
}
