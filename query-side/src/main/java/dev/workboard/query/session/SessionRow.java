package dev.workboard.query.session;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.Text;
import dev.workboard.domain.session.ColumnRule;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionsSpec;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A session on a board. Flags are there only when true. */
public record SessionRow(
        String key,
        String agentId,
        ColumnRule.Activity run,
        List<Session.PullRequest> pullRequests,
        boolean archived,
        long lastActivityAt,
        @JsonUnwrapped SessionsSpec.Placement placement,
        @Nullable String label,
        @Nullable String derivedTitle,
        @Nullable String lastMessagePreview,
        Session.@Nullable Digest observerDigest,
        @Nullable Boolean pullRequestsUnavailable,
        @Nullable Boolean pullRequestsRateLimited) {

    static SessionRow of(Session session, SessionsSpec.Placement placement) {
        return new SessionRow(
                session.key(),
                session.agentId(),
                ColumnRule.Activity.of(session.run()),
                requireNonNullElse(session.pullRequests(), List.of()),
                session.archived(),
                session.lastActivityAt(),
                placement,
                session.label(),
                session.derivedTitle(),
                Preview.of(session.lastMessagePreview()),
                session.observerDigest(),
                (session.pullRequests() == null || stale(session)) ? Boolean.TRUE : null,
                session.pullRequestsRateLimited() ? Boolean.TRUE : null);
    }

    private static boolean stale(Session session) {
        return session.pullRequests() != null
                && (session.pullRequestsUnavailable() || session.pullRequestsRateLimited());
    }

    /** What a reader should know about the registry and these sessions' pull requests, if anything. */
    static @Nullable String warning(Optional<String> ofRegistry, List<Session> shown) {
        StringJoiner warning = new StringJoiner(" ");
        ofRegistry.ifPresent(warning::add);
        if (shown.stream().anyMatch(SessionRow::stale)) {
            warning.add("The pull requests of some sessions are stale.");
        }
        if (shown.stream().anyMatch(session -> session.pullRequests() == null)) {
            warning.add("The pull requests of some sessions are not loaded yet.");
        }
        if (shown.stream().anyMatch(Session::pullRequestsRateLimited)) {
            warning.add("Their look-up has hit a rate limit.");
        }
        return Text.trimToNull(warning.toString());
    }
}
