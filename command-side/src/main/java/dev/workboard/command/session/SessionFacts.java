package dev.workboard.command.session;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.card.ValuePatch;
import dev.workboard.domain.session.Session;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A report on one session. A fact that is left out keeps its value, and a change to null restores its default. */
public record SessionFacts(
        String key,
        @Nullable ValuePatch<String> agentId,
        @Nullable ValuePatch<String> label,
        @Nullable ValuePatch<String> derivedTitle,
        @Nullable ValuePatch<Session.Kind> kind,
        @Nullable ValuePatch<Session.Run> run,
        @Nullable ValuePatch<String> runId,
        @Nullable ValuePatch<Session.Digest> observerDigest,
        @Nullable ValuePatch<List<Session.PullRequest>> pullRequests,
        @Nullable ValuePatch<Boolean> pullRequestsUnavailable,
        @Nullable ValuePatch<Boolean> pullRequestsRateLimited,
        @Nullable ValuePatch<Boolean> archived,
        @Nullable ValuePatch<Long> lastActivityAt,
        @Nullable ValuePatch<String> lastMessagePreview,
        @Nullable ValuePatch<List<Session.Person>> people) {

    /** Builds the reports that the server itself makes, which name only a few facts each. */
    private static final class Builder {
        @Nullable
        ValuePatch<String> label;

        @Nullable
        ValuePatch<String> derivedTitle;

        @Nullable
        ValuePatch<Session.Run> run;

        @Nullable
        ValuePatch<String> runId;

        @Nullable
        ValuePatch<Session.Digest> digest;

        @Nullable
        ValuePatch<List<Session.PullRequest>> pullRequests;

        @Nullable
        ValuePatch<Boolean> unavailable;

        @Nullable
        ValuePatch<Boolean> rateLimited;

        @Nullable
        ValuePatch<Long> lastActivityAt;

        SessionFacts of(String key) {
            return new SessionFacts(
                    key,
                    null,
                    label,
                    derivedTitle,
                    null,
                    run,
                    runId,
                    digest,
                    pullRequests,
                    unavailable,
                    rateLimited,
                    null,
                    lastActivityAt,
                    null,
                    null);
        }
    }

    public static SessionFacts labelled(String key, @Nullable String label) {
        Builder facts = new Builder();
        facts.label = ifKnown(label);
        return facts.of(key);
    }

    /** What the server knows of a worker that it supervises itself. */
    public static SessionFacts ofRun(String key, @Nullable String title, String runId, Session.Run state, long at) {
        Builder facts = new Builder();
        facts.derivedTitle = ifKnown(title);
        facts.run = new ValuePatch<>(state);
        facts.runId = new ValuePatch<>(runId);
        facts.lastActivityAt = new ValuePatch<>(at);
        return facts.of(key);
    }

    /** Reports a look-up of pull requests. If it failed, {@code found} is null and the last known list is kept. */
    public static SessionFacts ofPullRequests(
            String key, @Nullable List<Session.PullRequest> found, boolean rateLimited) {
        Builder facts = new Builder();
        facts.pullRequests = ifKnown(found);
        facts.unavailable = new ValuePatch<>(found == null);
        facts.rateLimited = new ValuePatch<>(rateLimited);
        return facts.of(key);
    }

    public static SessionFacts ofDigest(String key, Session.@Nullable Digest digest) {
        Builder facts = new Builder();
        facts.digest = new ValuePatch<>(digest);
        return facts.of(key);
    }

    private static <T> @Nullable ValuePatch<T> ifKnown(@Nullable T value) {
        return value == null ? null : new ValuePatch<>(value);
    }

    /** The report for a private session: all its text is cleared, and its run is kept for a card that follows it. */
    SessionFacts withoutText() {
        return new SessionFacts(
                key,
                agentId,
                cleared(),
                cleared(),
                kind,
                run,
                runId,
                cleared(),
                cleared(),
                null,
                null,
                archived,
                lastActivityAt,
                cleared(),
                cleared());
    }

    private static <T> ValuePatch<T> cleared() {
        return new ValuePatch<>(null);
    }

    /** The report without its kind, because a Gateway does not know that a conversation is a board's dock. */
    SessionFacts keepingKind() {
        return new SessionFacts(
                key,
                agentId,
                label,
                derivedTitle,
                null,
                run,
                runId,
                observerDigest,
                pullRequests,
                pullRequestsUnavailable,
                pullRequestsRateLimited,
                archived,
                lastActivityAt,
                lastMessagePreview,
                people);
    }

    boolean hides() {
        return kind != null && (kind.value() == Session.Kind.DRAFT || kind.value() == Session.Kind.INCOGNITO);
    }

    /** Merges the facts into the registry. */
    public Session store(Call call) {
        Session stored = call.sessions().find(key).orElse(null);
        Session merged = mergedInto(stored == null ? Session.registered(key, call.now()) : stored, call.now());
        if (!merged.equals(stored)) {
            call.sessions().put(merged);
        }
        return merged;
    }

    private Session mergedInto(Session old, long now) {
        Session blank = Session.registered(key, old.registeredAt());
        Session.Run newRun = value(run, old.run(), blank.run());
        String newRunId = value(runId, old.runId());
        long activity = value(lastActivityAt, old.lastActivityAt(), blank.lastActivityAt());
        boolean sameRun = newRun == old.run() && Objects.equals(newRunId, old.runId());
        boolean listKept = pullRequests == null;
        return new Session(
                key,
                value(agentId, old.agentId(), blank.agentId()),
                value(label, old.label()),
                value(derivedTitle, old.derivedTitle()),
                value(kind, old.kind(), blank.kind()),
                newRun,
                newRunId,
                value(observerDigest, old.observerDigest()),
                value(pullRequests, old.pullRequests()),
                value(pullRequestsUnavailable, listKept && old.pullRequestsUnavailable(), false),
                value(pullRequestsRateLimited, listKept && old.pullRequestsRateLimited(), false),
                value(archived, old.archived(), false),
                activity,
                value(lastMessagePreview, old.lastMessagePreview()),
                value(people, old.people(), List.of()),
                old.registeredAt(),
                sameRun ? old.runChangedAt() : lastActivityAt == null ? now : activity);
    }

    private static <T> @Nullable T value(@Nullable ValuePatch<T> change, @Nullable T old) {
        return change == null ? old : change.value();
    }

    private static <T> T value(@Nullable ValuePatch<T> change, T old, T byDefault) {
        return requireNonNullElse(value(change, old), byDefault);
    }
}
