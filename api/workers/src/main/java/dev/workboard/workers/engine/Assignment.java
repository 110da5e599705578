package dev.workboard.workers.engine;

import dev.workboard.domain.card.Usage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an engine needs to know about a run.
 *
 * @param command the program, with any arguments from the settings
 *
 * @param environment the agent's own, in which {@link #TOKEN_VARIABLE} holds its key
 * @param resumedSession the session to go on with, or null for a new one
 * @param usedBefore what that session had used before this run
 * @param allowanceMicros what the run may spend, if a budget limits it
 * @param reviews whether the folder holds a change to review, from which the agent must load nothing
 */
public record Assignment(
        List<String> command,
        Confinement confinement,
        Path folder,
        Map<String, String> environment,
        String mcpUrl,
        String prompt,
        @Nullable String model,
        @Nullable String resumedSession,
        Usage usedBefore,
        @Nullable Long allowanceMicros,
        boolean reviews) {
    public static final String TOKEN_VARIABLE = "WORKBOARD_TOKEN";

    public Assignment afresh() {
        return new Assignment(
                command,
                confinement,
                folder,
                environment,
                mcpUrl,
                prompt,
                model,
                null,
                Usage.NONE,
                allowanceMicros,
                reviews);
    }

    @Override
    public String toString() {
        return "assignment for " + command.get(0); // never the tokens
    }
}
