package dev.workboard.workers.isolation;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where the person's coding agent keeps its settings, its sign-in and its sessions.
 *
 * @param main the folder that has its sign-in
 */
record AgentFolders(String agent, Path main, HostEnvironment host) {
    private static final List<String> KNOWN = List.of("claude", "codex", "opencode");

    /** An adapter such as {@code codex-acp} uses the files of the agent in its name. */
    static AgentFolders of(String program, HostEnvironment host) {
        String agent = KNOWN.stream().filter(program::contains).findFirst().orElse(program);
        return new AgentFolders(
                agent,
                switch (agent) {
                    case "claude" -> host.folder("CLAUDE_CONFIG_DIR", ".claude");
                    case "codex" -> host.folder("CODEX_HOME", ".codex");
                    case "opencode" -> host.dataHome().resolve(agent);
                    default -> host.home().resolve("." + agent);
                },
                host);
    }

    /** Returns the folders that no sandbox may see, even if they lie outside the home folder. */
    static Stream<Path> ofKnownAgents(HostEnvironment host) {
        return KNOWN.stream().map(agent -> of(agent, host)).flatMap(own -> Stream.of(own.main, own.config()));
    }

    Path config() {
        return host.configHome().resolve(agent);
    }

    /** Returns the file of settings that lies outside the agent's folders, unless a variable has moved it into the main one. */
    Path fileInHome() {
        return host.home().resolve("." + agent + ".json");
    }

    Path signIn() {
        return main.resolve(
                switch (agent) {
                    case "claude" -> ".credentials.json";
                    case "gemini", "qwen" -> "oauth_creds.json";
                    default -> "auth.json";
                });
    }
}
