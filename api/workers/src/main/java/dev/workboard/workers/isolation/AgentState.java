package dev.workboard.workers.isolation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Knows where a coding agent keeps its settings, its sign-in and its sessions. */
final class AgentState {
    private AgentState() {}

    /** The folder for sessions is made, so that they can be resumed. */
    static List<Path> placesOf(String agent, Host host) throws IOException {
        Path own = switch (agent) {
            case "claude" -> host.folder("CLAUDE_CONFIG_DIR", ".claude");
            case "codex" -> host.folder("CODEX_HOME", ".codex");
            case "opencode" -> host.dataHome().resolve(agent);
            default -> host.home().resolve("." + agent);
        };
        return List.of(
                Files.createDirectories(own),
                host.home().resolve("." + agent + ".json"),
                host.configHome().resolve(agent),
                host.folder("XDG_STATE_HOME", ".local/state").resolve(agent),
                host.folder("XDG_CACHE_HOME", ".cache").resolve(agent));
    }
}
