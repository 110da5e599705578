package dev.workboard.domain.session;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a session.
 *
 * @param pullRequests null while they are unknown
 * @param runChangedAt when {@code run} or {@code runId} last changed
 */
public record Session(
        String key,
        String agentId,
        @Nullable String label,
        @Nullable String derivedTitle,
        Kind kind,
        Run run,
        @Nullable String runId,
        @Nullable Digest observerDigest,
        @Nullable List<PullRequest> pullRequests,
        boolean pullRequestsUnavailable,
        boolean pullRequestsRateLimited,
        boolean archived,
        long lastActivityAt,
        @Nullable String lastMessagePreview,
        List<Person> people,
        long registeredAt,
        long runChangedAt) {

    public enum Kind {
        CONVERSATION,
        SUBAGENT,
        AUTOMATION,
        SYSTEM,
        HOME,
        DOCK,
        DRAFT,
        INCOGNITO
    }

    public enum Run {
        ACTIVE,
        QUEUED,
        IDLE,
        COMPLETED,
        FAILED,
        KILLED,
        TIMEOUT,
        ABORTED;

        public boolean live() {
            return this == ACTIVE || this == QUEUED;
        }

        public boolean ended() {
            return !live() && this != IDLE;
        }
    }

    /** An observer's view of how the session is going. */
    public record Digest(
            String health,
            @Nullable String headline,
            @Nullable String assessment) {
        public static final List<String> HEALTHS =
                List.of("on-track", "grinding", "stuck", "waiting-on-user", "wrapping-up", "done", "failed");
    }

    public record PullRequest(
            long number,
            State state,
            @Nullable String url,
            @Nullable String title) {
        public enum State {
            OPEN,
            DRAFT,
            MERGED,
            CLOSED
        }
    }

    public record Person(
            String id, @Nullable String label, @Nullable String avatarUrl) {}

    /** A session of which only the key is known. */
    public static Session registered(String key, long at) {
        String rest = SessionKey.restOf(key);
        Kind kind = rest.equals("main")
                ? Kind.HOME
                : rest.startsWith("cron:")
                        ? Kind.AUTOMATION
                        : rest.startsWith("subagent:") ? Kind.SUBAGENT : Kind.CONVERSATION;
        return new Session(
                key,
                SessionKey.agentOf(key),
                null,
                null,
                kind,
                Run.IDLE,
                null,
                null,
                null,
                false,
                false,
                false,
                at,
                null,
                List.of(),
                at,
                0);
    }

    /**
     * When the session last changed. A card follows its session only if this is not before the card's own last move.
     */
    public long changedAt() {
        return Math.max(lastActivityAt, runChangedAt);
    }

    public boolean listed() {
        return kind != Kind.DRAFT && kind != Kind.INCOGNITO;
    }
}
