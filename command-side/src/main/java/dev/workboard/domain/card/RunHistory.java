package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Values;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a card's runs have left behind, apart from its attempts. Only events of its own change it, never a patch.
 *
 * @param outcomes of the attempts that have ended, by their ids
 * @param question the one that waits for an answer
 * @param answered the latest questions that were answered, oldest first
 * @param sessionUsage how much of {@code usage} is that of {@code session}
 * @param retryAt when a failed card is tried again
 * @param isolated whether its latest worker was isolated
 */
public record RunHistory(
        Map<String, Outcome> outcomes,
        @Nullable Question question,
        List<Question> answered,
        Usage usage,
        @Nullable AgentSession session,
        Usage sessionUsage,
        @Nullable Long retryAt,
        boolean isolated,
        Hosts hosts) {
    static final RunHistory NONE =
            new RunHistory(Map.of(), null, List.of(), Usage.NONE, null, Usage.NONE, null, false, Hosts.NONE);
    private static final int ANSWERS_KEPT = 10;

    RunHistory withOutcome(String attemptId, @Nullable Outcome outcome) {
        Map<String, Outcome> changed = new TreeMap<>(outcomes);
        changed.compute(attemptId, (id, old) -> outcome);
        return new RunHistory(
                Collections.unmodifiableMap(changed),
                question,
                answered,
                usage,
                session,
                sessionUsage,
                retryAt,
                isolated,
                hosts);
    }

    /** A question stands only while the card is blocked, and a retry only while it is scheduled. */
    RunHistory waitingFor(@Nullable Question asked, @Nullable Long retry) {
        return Objects.equals(asked, question) && Objects.equals(retry, retryAt)
                ? this
                : new RunHistory(outcomes, asked, answered, usage, session, sessionUsage, retry, isolated, hosts);
    }

    RunHistory withAnswer(Question.Answer answer) {
        List<Question> all = Values.plus(answered, requireNonNull(question).answered(answer));
        return new RunHistory(
                outcomes,
                null,
                Values.latest(all, ANSWERS_KEPT),
                usage,
                session,
                sessionUsage,
                retryAt,
                isolated,
                hosts);
    }

    RunHistory in(AgentSession begun) {
        return new RunHistory(outcomes, question, answered, usage, begun, Usage.NONE, retryAt, isolated, hosts);
    }

    RunHistory withIsolation(boolean nowIsolated, Hosts allHosts) {
        return new RunHistory(
                outcomes, question, answered, usage, session, sessionUsage, retryAt, nowIsolated, allHosts);
    }

    RunHistory using(Usage more, @Nullable String sessionId) {
        boolean ofSession = session != null && session.id().equals(sessionId);
        return new RunHistory(
                outcomes,
                question,
                answered,
                usage.plus(more),
                session,
                ofSession ? sessionUsage.plus(more) : sessionUsage,
                retryAt,
                isolated,
                hosts);
    }
}
