package dev.workboard.api.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.workspace.WorkspaceAccess;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code workboard.yaml} and the environment configure. {@link SettingsReader} reads it. */
public record Settings(@Nullable Integer port, @Nullable String bind, Map<String, Agent> agents) {
    public static final Settings DEFAULTS = new Settings(null, null, Map.of());

    /**
     * An agent that the operator has told the server about. Any other id is an agent too, with no settings.
     *
     * @param confined whether it is kept to its workspace
     */
    public record Agent(
            @Nullable String workspace, @Nullable Boolean confined) {
        private static final Agent PLAIN = new Agent(null, null);

        public Agent {
            if (workspace != null && !Path.of(workspace).isAbsolute()) {
                throw new IllegalArgumentException("an agent's workspace must be an absolute path");
            }
        }

        public WorkspaceAccess ownWorkspace() {
            return WorkspaceAccess.within(Stream.ofNullable(workspace).toList());
        }
    }

    public Settings {
        agents = requireNonNullElse(agents, Map.of());
    }

    public Agent agent(String id) {
        return requireNonNullElse(agents.get(id), Agent.PLAIN);
    }

    /** The authority of an operator who is no admin. */
    public WorkspaceAccess agentWorkspaces() {
        return WorkspaceAccess.within(agents.keySet().stream()
                .map(id -> agent(id).workspace())
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList());
    }
}
