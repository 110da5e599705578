package dev.workboard.domain.card;

import dev.workboard.domain.DomainEvent;

/** What can happen to a card. An event holds what changed; who did it and when are in its row of the log. */
public sealed interface CardEvent extends DomainEvent
        permits PlanEvent,
                WorkEvent,
                RunEvent,
                RecordEvent,
                GateEvent,
                WorktreeEvent,
                AcceptanceEvent,
                LineageEvent,
                ForgeEvent,
                GuidanceEvent {}
