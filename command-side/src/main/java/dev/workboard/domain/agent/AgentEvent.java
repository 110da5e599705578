package dev.workboard.domain.agent;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.card.CardId;

public sealed interface AgentEvent extends DomainEvent {
    /** The agent's provider refused a run for now. {@code strikes} counts such refusals in a row. */
    record AgentCooledDown(@FreeText String reason, long until, int strikes) implements AgentEvent {}

    /** The agent's runs fail as soon as they start. {@code until} is when a single run may probe. */
    record AgentPaused(@FreeText String reason, long until, int strikes) implements AgentEvent {}

    record AgentFailedQuickly(CardId cardId) implements AgentEvent {}

    /** A run has worked, or an operator has said that the trouble is over. */
    record AgentResumed() implements AgentEvent {}
}
