package dev.workboard.node.config;

import org.jspecify.annotations.Nullable;

/** The kinds of coding agent that Workboard knows how to run and to read. */
public enum EngineName {
    CLAUDE,
    CODEX,
    /** Any agent that speaks the Agent Client Protocol. */
    ACP;

    static @Nullable EngineName ofProvider(@Nullable String provider) {
        return "anthropic".equals(provider) ? CLAUDE : "openai".equals(provider) ? CODEX : null;
    }
}
