package dev.workboard.domain.agent;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.CardId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An agent whose latest runs went wrong. An agent that is well has no state.
 *
 * @param quickFailures the cards on which its latest runs, with no better one between, failed as they started
 */
public record AgentHealth(String agentId, @Nullable Rest rest, List<CardId> quickFailures) {
    public static final StreamType<AgentHealth, AgentEvent> STREAM =
            new StreamType<>("agent", AgentHealth.class, AgentEvent.class, AgentHealth::fold);

    public enum State {
        COOLING_DOWN,
        PAUSED
    }

    /** Why the agent's starts are held, from when, and until when. After that, one run at a time probes. */
    public record Rest(State state, String reason, long since, long until, int strikes) {}

    private static @Nullable AgentHealth fold(
            String id, @Nullable AgentHealth before, List<AgentEvent> write, long at) {
        Rest rest = before == null ? null : before.rest;
        List<CardId> failures = before == null ? List.of() : before.quickFailures;
        for (AgentEvent event : write) {
            if (event instanceof AgentEvent.AgentCooledDown cooled) {
                rest = new Rest(State.COOLING_DOWN, cooled.reason(), at, cooled.until(), cooled.strikes());
                failures = List.of();
            } else if (event instanceof AgentEvent.AgentPaused paused) {
                rest = new Rest(State.PAUSED, paused.reason(), at, paused.until(), paused.strikes());
                failures = List.of();
            } else if (event instanceof AgentEvent.AgentFailedQuickly failed) {
                failures = Values.plus(failures, failed.cardId());
            } else {
                return null;
            }
        }
        return new AgentHealth(id, rest, failures);
    }
}
