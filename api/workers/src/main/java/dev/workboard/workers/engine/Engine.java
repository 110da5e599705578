package dev.workboard.workers.engine;

import dev.workboard.node.config.EngineName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** One run of a coding agent: its command line, what is said to it, and what its output means. */
public interface Engine {
    static Engine of(EngineName name, Assignment assignment, RunReport report) {
        return switch (name) {
            case CLAUDE -> new ClaudeEngine(assignment, report);
            case CODEX -> new CodexEngine(assignment, report);
            case ACP -> new AcpEngine(assignment, report);
        };
    }

    /** Returns the program and its arguments. No secret is among them. */
    List<String> commandLine();

    /** Returns the variables that the agent needs beside those of its assignment. */
    default Map<String, String> variables() {
        return Map.of();
    }

    /** Gives the agent its prompt. */
    void begin(AgentProcess process);

    /** Takes in one line of output that is a JSON object, and returns whether it knew what that is. */
    boolean read(JsonNode message);

    /** Asks the agent to stop in a way that lets it still report its usage, and returns false if there is no such way. */
    boolean interrupt(AgentProcess process);

    /** Reports the last of the usage once the process has gone, and says how the run ended. It is empty if the output never said. */
    Optional<RunResult> conclude();
}
