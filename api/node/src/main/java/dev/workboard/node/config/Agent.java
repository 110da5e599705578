package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an agent's workers run. Under {@code runtime} it is the default for every agent; any id is an agent.
 *
 * @param confined the operator's word that the command cannot reach beyond the workspace
 * @param gateway whether the workers run on the linked Gateway although there is a default command
 * @param engine the kind of coding agent that {@code command} starts; without one it is a plain command
 * @param tools what an engine is offered; by default only what a worker needs
 * @param skills it gets only the cards that need no others; without this it gets any
 * @param isolate whether its workers run in bubblewrap. By default an engine's do, wherever that works.
 */
public record Agent(
        @Nullable Argv command,
        @Nullable String workspace,
        @Nullable Boolean confined,
        @Nullable Boolean gateway,
        @Nullable EngineName engine,
        @Nullable String model,
        @Nullable ToolSet tools,
        @Nullable List<String> skills,
        @Nullable Boolean isolate) {
    static final Agent PLAIN = new Agent(null, null, null, null, null, null, null, null, null);

    public Agent {
        requireAbsolute("workspace", workspace);
        if (skills != null && skills.stream().anyMatch(skill -> skill == null || skill.isBlank())) {
            throw new IllegalArgumentException("skills are a list of words");
        }
        if (Boolean.TRUE.equals(isolate) && Boolean.TRUE.equals(gateway)) {
            throw new IllegalArgumentException("an agent on the Gateway cannot be isolated here");
        }
        if (engine != null && Boolean.TRUE.equals(gateway)) {
            throw new IllegalArgumentException("an agent on the Gateway has no engine");
        }
        if (engine == EngineName.ACP && command == null) {
            throw new IllegalArgumentException("the engine acp needs a command, such as [opencode, acp]");
        }
        if (engine != null && command == null) {
            command = new Argv(List.of(Text.word(engine)));
        }
    }

    static void requireAbsolute(String setting, @Nullable String path) {
        if (path != null && !Path.of(path).isAbsolute()) {
            throw new IllegalArgumentException(setting + " must be an absolute path, not " + path);
        }
    }

    public WorkspaceAccess ownWorkspace() {
        return WorkspaceAccess.within(Stream.ofNullable(workspace).toList());
    }

    public boolean onGateway() {
        return Boolean.TRUE.equals(gateway);
    }

    public boolean isConfined() {
        return Boolean.TRUE.equals(confined) || requiresIsolation();
    }

    /** Whether its workers must wait rather than run without isolation. */
    public boolean requiresIsolation() {
        return command != null && Boolean.TRUE.equals(isolate);
    }

    /** Whether its workers are isolated on a machine where that works. */
    public boolean prefersIsolation() {
        return command != null && requireNonNullElse(isolate, engine != null);
    }
}
