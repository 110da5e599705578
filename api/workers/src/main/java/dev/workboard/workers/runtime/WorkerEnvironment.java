package dev.workboard.workers.runtime;

import dev.workboard.node.config.SecretValues;
import dev.workboard.node.config.Settings;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which of the server's variables a worker or a check inherits. */
public final class WorkerEnvironment {
    /**
     * The variables by which a coding agent tells a program that it runs inside one of its sessions. A worker that
     * inherited them would take itself for a part of that session, and may refuse to start.
     */
    private static final Set<String> AGENT_SESSION_VARIABLES = Set.of(
            "AI_AGENT",
            "CLAUDECODE",
            "CLAUDE_CODE_CHILD_SESSION",
            "CLAUDE_CODE_ENTRYPOINT",
            "CLAUDE_CODE_SESSION_ID",
            "CLAUDE_CODE_SSE_PORT",
            "CLAUDE_PROJECT_DIR",
            "CODEX_CI",
            "CODEX_SANDBOX",
            "CODEX_SANDBOX_NETWORK_DISABLED",
            "CODEX_THREAD_ID",
            "CURSOR_AGENT",
            "GEMINI_CLI",
            "OPENCODE",
            "OPENCODE_PID");

    /** The worker's own program is looked up first, so that the project's Python does not take the place of its own. */
    private static final String ACTIVATE = """
            if [ -f .venv/pyvenv.cfg ]; then
              program=$(command -v "$1") && shift && set -- "$program" "$@"
              export VIRTUAL_ENV="$PWD/.venv" PATH="$PWD/.venv/bin:$PATH"
            fi
            exec "$@"
            """;

    private WorkerEnvironment() {}

    /** Wraps a command so that it runs in the Python environment {@code .venv} of its folder, if the setup has made one. */
    static List<String> inVirtualEnvironment(List<String> command) {
        return Stream.concat(Stream.of("/bin/sh", "-c", ACTIVATE, "sh"), command.stream())
                .toList();
    }

    /** Keeps a worker's calls to Workboard, which carry its key, away from the machine's proxy. Tools differ in which spelling they read. */
    static void exemptFromProxy(Map<String, String> variables, String url) {
        if (variables.keySet().stream().anyMatch(name -> name.matches("(?i)(https?|all)_proxy"))) {
            String host = URI.create(url).getHost().replaceAll("[\\[\\]]", "");
            String exempt = variables.getOrDefault("no_proxy", variables.getOrDefault("NO_PROXY", ""));
            for (String name : List.of("no_proxy", "NO_PROXY")) {
                String present = variables.getOrDefault(name, exempt);
                variables.put(name, present.equals("*") ? present : present.isBlank() ? host : present + "," + host);
            }
        }
    }

    /** Takes out the tokens of the forges. That is decided at each start, since a reload may add a forge. */
    public static Map<String, String> withoutForgeTokens(Map<String, String> inherited, Settings settings) {
        Map<String, String> kept = new HashMap<>(inherited);
        settings.repositories().values().stream()
                .flatMap(repository -> Stream.ofNullable(repository.forge()))
                .forEach(forge ->
                        kept.entrySet().removeIf(variable -> forge.isTokenIn(variable.getKey(), variable.getValue())));
        return kept;
    }

    /** They need their own credentials, such as a model's, from the environment; but never the server's. */
    public static Map<String, String> inherited(Map<String, String> environment, String ownerToken) {
        Map<String, String> inherited = new HashMap<>(environment);
        inherited.keySet().removeAll(AGENT_SESSION_VARIABLES);
        inherited
                .entrySet()
                .removeIf(variable -> variable.getKey().startsWith("WORKBOARD_")
                        || variable.getValue().equals(ownerToken)
                        || (ownerToken.length() >= SecretValues.SHORTEST
                                && variable.getValue().contains(ownerToken)));
        return inherited;
    }
}
