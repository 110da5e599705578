package dev.workboard.command.dispatch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.agent.AgentEvent;
import dev.workboard.domain.agent.AgentHealth;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.rule.Hold;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rests an agent whose provider refuses it or whose runs fail at once, so that it does not work through the whole queue in vain. */
final class AgentCooldowns {
    /** A run that fails sooner than this has failed quickly, and a probe that lasts longer has worked. */
    static final Duration QUICK = Duration.ofMinutes(1);

    private static final int QUICK_FAILURES_TO_PAUSE = 3;
    private static final Duration FIRST_COOL_DOWN = Duration.ofSeconds(5);
    private static final Duration FIRST_PAUSE = Duration.ofMinutes(1);
    private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(15);
    private static final Duration LONGEST_NAMED_WAIT = Duration.ofDays(7);
    private static final int REASON_LIMIT = 800;

    private final Call call;
    private final String agentId;
    private final AgentHealth health;

    AgentCooldowns(Call call, String agentId) {
        this.call = call;
        this.agentId = agentId;
        health = requireNonNullElse(
                call.acrossBoards().find(AgentHealth.STREAM, agentId), new AgentHealth(agentId, null, List.of()));
    }

    Optional<Hold> hold() {
        AgentHealth.Rest rest = health.rest();
        if (rest == null) {
            return Optional.empty();
        }
        boolean paused = rest.state() == AgentHealth.State.PAUSED;
        Refusal.Reason reason = paused ? Refusal.Reason.AGENT_PAUSED : Refusal.Reason.COOLING_DOWN;
        String why = agentId
                + (paused ? " is paused, because its runs fail as they start: " : " is cooling down: ")
                + (call.actor().boardAccess().isLimited() ? "an operator of all boards can see why." : rest.reason());
        if (call.now() < rest.until()) {
            return Optional.of(Hold.until(
                    rest.until(),
                    reason,
                    why + " It is tried again at " + Instant.ofEpochMilli(rest.until()) + ", or when you resume it."));
        }
        return call.acrossBoards().cards(call.guards().cards().mayOccupy(agentId)).stream()
                .filter(card -> card.launched() && claimedAt(card) >= rest.since())
                .min(Comparator.comparingLong(AgentCooldowns::claimedAt))
                .filter(probe -> call.now() - claimedAt(probe) < QUICK.toMillis())
                .map(probe -> new Hold(reason, why + " One run is finding out whether that is over.", probe.id()));
    }

    private static long claimedAt(Card card) {
        return requireNonNull(card.claim()).claimedAt();
    }

    /** A run that started before the rest began says nothing new about the agent. */
    private boolean isOldNews(long startedAt) {
        return health.rest() != null && startedAt < health.rest().since();
    }

    void coolDown(long startedAt, String reason, @Nullable Long namedWaitMs) {
        AgentHealth.Rest rest = health.rest();
        int strikes = strikes(AgentHealth.State.COOLING_DOWN) + (isOldNews(startedAt) ? 0 : 1);
        long until = call.now()
                + (namedWaitMs == null
                        ? backoff(FIRST_COOL_DOWN, strikes)
                        : Math.min(
                                LONGEST_NAMED_WAIT.toMillis(),
                                Math.max(namedWaitMs, backoff(FIRST_COOL_DOWN, strikes))));
        if (rest == null || !isOldNews(startedAt) || (namedWaitMs != null && until > rest.until())) {
            write(new AgentEvent.AgentCooledDown(Text.cut(reason, REASON_LIMIT), until, strikes));
        }
    }

    void noteQuickFailure(long startedAt, CardId cardId, String failure) {
        if (isOldNews(startedAt) || health.quickFailures().contains(cardId)) {
            return;
        }
        int strikes = strikes(AgentHealth.State.PAUSED);
        if (strikes == 0 && health.quickFailures().size() + 1 < QUICK_FAILURES_TO_PAUSE) {
            write(new AgentEvent.AgentFailedQuickly(cardId));
            return;
        }
        String reason = Text.cut(failure, REASON_LIMIT);
        write(new AgentEvent.AgentPaused(reason, call.now() + backoff(FIRST_PAUSE, strikes + 1), strikes + 1));
        if (strikes == 0) {
            CardWrite write = CardWrite.of(call, call.card(cardId));
            write.add(new WorkEvent.AlertRaised(
                            Notification.Kind.AGENT_PAUSED,
                            agentId + " is paused, because its runs fail as they start: " + reason,
                            write.notification()))
                    .commit();
        }
    }

    void noteWorkingRun(long startedAt) {
        if (!isOldNews(startedAt)) {
            resume();
        }
    }

    /** Returns whether there was anything to forget. */
    boolean resume() {
        boolean troubled = health.rest() != null || !health.quickFailures().isEmpty();
        if (troubled) {
            write(new AgentEvent.AgentResumed());
        }
        return troubled;
    }

    private int strikes(AgentHealth.State state) {
        return health.rest() != null && health.rest().state() == state
                ? health.rest().strikes()
                : 0;
    }

    private static long backoff(Duration first, int strikes) {
        return Math.min(LONGEST_BACKOFF.toMillis(), first.toMillis() << Math.min(Math.max(0, strikes - 1), 20));
    }

    private void write(AgentEvent event) {
        call.write(AgentHealth.STREAM, agentId, List.of(event));
    }
}
