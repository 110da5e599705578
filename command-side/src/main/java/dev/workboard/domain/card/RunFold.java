package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.card.RunEvent.LaunchClaimed;
import dev.workboard.domain.card.RunEvent.LaunchFailed;
import dev.workboard.domain.card.RunEvent.LaunchPrepared;
import dev.workboard.domain.card.RunEvent.RunEnded;
import dev.workboard.domain.card.RunEvent.RunStopped;
import org.jspecify.annotations.Nullable;

/** What each {@link RunEvent} does to a card. */
final class RunFold {
    private RunFold() {}

    static void apply(CardDraft card, RunEvent event) {
        if (event instanceof LaunchClaimed) {
            card.launchToken = requireNonNull(card.claim).token();
            card.set(Field.LAUNCH_PENDING, true);
        } else if (event instanceof LaunchPrepared prepared) {
            card.set(Field.LAUNCH_PENDING, null);
            card.launch = Launch.prepared(prepared.sessionKey(), prepared.provisionalRunId(), card.at);
            link(card, prepared.sessionKey(), prepared.provisionalRunId());
            WorkFold.mirror(
                    card,
                    new Execution(
                            Execution.idFor(card.id),
                            Execution.Mode.AUTONOMOUS,
                            Execution.State.RUNNING,
                            card.at,
                            card.at,
                            null,
                            null,
                            prepared.sessionKey(),
                            prepared.provisionalRunId()));
        } else if (event instanceof LaunchAccepted accepted) {
            accept(card, accepted);
        } else if (event instanceof LaunchFailed failed) {
            card.launch = requireNonNull(card.launch).failed(failed.reason(), card.at);
            card.execution = null;
            link(card, null, null);
        } else if (event instanceof RunEnded) {
            WorkFold.endWork(card, Outcome.NO_RESULT, Attempt.State.SUCCEEDED, Execution.State.REVIEW, null);
        } else if (event instanceof RunEvent.RunInterrupted interrupted) {
            Outcome outcome = switch (interrupted.cause()) {
                case RATE_LIMITED -> Outcome.RATE_LIMITED;
                case OVER_BUDGET -> Outcome.OVER_BUDGET;
                case STEERED -> Outcome.STEERED;
                case SERVER_STOPPED, REPOSITORY_AWAY, RUNNER_LOST -> Outcome.INTERRUPTED;
            };
            WorkFold.endWork(card, outcome, Attempt.State.STOPPED, Execution.State.IDLE, interrupted.reason());
            GateFold.interruptReview(card);
        } else if (event instanceof RunEvent.RetryScheduled retry) {
            card.runs = card.runs.waitingFor(null, retry.retryAt());
        } else if (event instanceof RunEvent.AgentSessionBegun begun) {
            card.runs = card.runs.in(begun.session());
        } else if (event instanceof RunEvent.UsageCounted counted) {
            card.runs = card.runs.using(counted.usage(), counted.agentSessionId());
        } else if (event instanceof RunEvent.IsolationChanged changed) {
            card.runs = card.runs.withIsolation(changed.isolated(), card.runs.hosts());
        } else if (event instanceof RunEvent.HostsContacted contacted) {
            card.runs = card.runs.withIsolation(
                    card.runs.isolated(), card.runs.hosts().plus(contacted.hosts()));
        } else if (!(event instanceof RunStopped)) {
            throw CardFold.unknown(event);
        }
    }

    /** A quick worker may have finished already, so this renames the execution and its attempt and leaves their state. */
    private static void accept(CardDraft card, LaunchAccepted accepted) {
        Launch launch = requireNonNull(card.launch);
        card.launch = launch.accepted(accepted.sessionKey(), accepted.runId(), card.at);
        link(card, accepted.sessionKey(), accepted.runId());
        Execution old = card.execution;
        Execution run = new Execution(
                Execution.idFor(card.id),
                Execution.Mode.AUTONOMOUS,
                old == null ? Execution.State.IDLE : old.status(),
                launch.preparedAt(),
                card.at,
                accepted.engine(),
                accepted.model(),
                accepted.sessionKey(),
                accepted.runId());
        card.execution = old == null ? null : run;
        // A quick worker may have ended its attempt already.
        Outcome early = card.runs.outcomes().get(launch.provisionalRunId());
        card.runs = card.runs.withOutcome(launch.provisionalRunId(), null).withOutcome(run.attemptId(), early);
        card.attempts = card.attempts.stream()
                .map(attempt -> attempt.id().equals(launch.provisionalRunId()) ? attempt.renamedAfter(run) : attempt)
                .toList();
    }

    private static void link(CardDraft card, @Nullable String sessionKey, @Nullable String runId) {
        card.set(Field.SESSION_KEY, sessionKey);
        card.set(Field.RUN_ID, runId);
    }
}
