package dev.workboard.domain.card;

import dev.workboard.domain.Retained;

/**
 * A coding agent's own conversation about a card, which a later run of the same agent in the same folder can resume.
 *
 * @param id as the agent's program knows it
 */
public record AgentSession(
        @Retained String agentId,
        @Retained String engine,
        @Retained String folder,
        @Retained String id) {}
