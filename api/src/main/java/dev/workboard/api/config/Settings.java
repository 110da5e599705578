package dev.workboard.api.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Values;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code workboard.yaml} and the environment configure. {@link SettingsReader} reads it. */
public record Settings(
        @Nullable Integer port,
        @Nullable String bind,
        Agent runtime,
        Map<String, Agent> agents,
        @Nullable String workFolder) {
    public static final Settings DEFAULTS = new Settings(null, null, Agent.PLAIN, Map.of(), null);

    /**
     * How an agent's workers run. Under {@code runtime} it is the default for every agent; any id is an agent.
     *
     * @param confined the operator's word that the command cannot reach beyond the workspace
     */
    public record Agent(
            @Nullable Argv command,
            @Nullable String workspace,
            @Nullable Boolean confined) {
        private static final Agent PLAIN = new Agent(null, null, null);

        public Agent {
            requireAbsolute("workspace", workspace);
        }

        private static void requireAbsolute(String setting, @Nullable String path) {
            if (path != null && !Path.of(path).isAbsolute()) {
                throw new IllegalArgumentException(setting + " must be an absolute path, not " + path);
            }
        }

        public WorkspaceAccess ownWorkspace() {
            return WorkspaceAccess.within(Stream.ofNullable(workspace).toList());
        }

        public boolean isConfined() {
            return Boolean.TRUE.equals(confined);
        }
    }

    public Settings {
        runtime = requireNonNullElse(runtime, Agent.PLAIN);
        agents = requireNonNullElse(agents, Map.of());
        Agent.requireAbsolute("workFolder", workFolder);
    }

    /** The agent's own settings over the defaults. That the default command is confined says nothing of another. */
    public Agent agent(String id) {
        Agent own = requireNonNullElse(agents.get(id), Agent.PLAIN);
        return new Agent(
                Values.or(own.command, runtime.command),
                Values.or(own.workspace, runtime.workspace),
                Values.or(own.confined, own.command == null ? runtime.confined : null));
    }

    /** The authority of an operator who is no admin. */
    public WorkspaceAccess agentWorkspaces() {
        return WorkspaceAccess.within(
                Stream.concat(Stream.of(runtime), agents.keySet().stream().map(this::agent))
                        .map(Agent::workspace)
                        .filter(Objects::nonNull)
                        .distinct()
                        .sorted()
                        .toList());
    }
}
