package dev.workboard.domain.session;

import dev.workboard.domain.Retained;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition on a session. Every field that it has must match, and a field's values are alternatives. */
public record ColumnRule(
        @Retained @Nullable List<String> health,
        @Nullable List<Activity> run,
        @Nullable List<Pulls> pullRequest,
        @Nullable Boolean archived) {
    /** A run's state as boards see it. */
    public enum Activity {
        ACTIVE,
        IDLE,
        FAILED;

        public static Activity of(Session.Run run) {
            return run.live() ? ACTIVE : run.ended() && run != Session.Run.COMPLETED ? FAILED : IDLE;
        }
    }

    public enum Pulls {
        NONE,
        OPEN,
        DRAFT,
        MERGED,
        CLOSED
    }

    boolean matches(Session session) {
        return (health == null
                        || (session.observerDigest() != null
                                && health.contains(session.observerDigest().health())))
                && (run == null || run.contains(Activity.of(session.run())))
                && (pullRequest == null || pullsOf(session).anyMatch(pullRequest::contains))
                && (archived == null || archived == session.archived());
    }

    /** The states of the session's pull requests. While they are unknown there is no state, not even {@code NONE}. */
    private static Stream<Pulls> pullsOf(Session session) {
        List<Session.PullRequest> known = session.pullRequests();
        return known == null
                ? Stream.empty()
                : known.isEmpty()
                        ? Stream.of(Pulls.NONE)
                        : known.stream().map(one -> Pulls.valueOf(one.state().name()));
    }
}
