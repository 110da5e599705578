package dev.workboard.workers.isolation;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A provider of models that agents know without being told its address.
 *
 * @param id its name in OpenCode's files
 * @param accountHosts what a sign-in by account needs beside the API, such as the host that refreshes its tokens
 */
record ModelProvider(
        String id, String address, String addressVariable, List<String> keyVariables, List<String> accountHosts) {
    static final ModelProvider ANTHROPIC = new ModelProvider(
            "anthropic",
            "https://api.anthropic.com",
            "ANTHROPIC_BASE_URL",
            List.of("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"),
            List.of("platform.claude.com", "console.anthropic.com", "claude.ai"));

    static final ModelProvider OPENAI = new ModelProvider(
            "openai",
            "https://api.openai.com",
            "OPENAI_BASE_URL",
            List.of("OPENAI_API_KEY", "CODEX_API_KEY"),
            List.of("chatgpt.com", "auth.openai.com"));

    static final ModelProvider GOOGLE = new ModelProvider(
            "google",
            "https://generativelanguage.googleapis.com",
            "GOOGLE_GEMINI_BASE_URL",
            List.of("GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"),
            List.of("oauth2.googleapis.com", "cloudcode-pa.googleapis.com"));

    static final ModelProvider OPENCODE = keyed("opencode", "https://opencode.ai");

    static final List<ModelProvider> ALL = List.of(
            ANTHROPIC,
            OPENAI,
            GOOGLE,
            OPENCODE,
            keyed("openrouter", "https://openrouter.ai"),
            keyed("groq", "https://api.groq.com"),
            keyed("mistral", "https://api.mistral.ai"),
            keyed("xai", "https://api.x.ai"),
            keyed("deepseek", "https://api.deepseek.com"),
            new ModelProvider(
                    "github-copilot", "https://api.githubcopilot.com", "", List.of(), List.of("api.github.com")));

    private static ModelProvider keyed(String id, String address) {
        return new ModelProvider(id, address, "", List.of(id.toUpperCase(Locale.ROOT) + "_API_KEY"), List.of());
    }

    static Optional<ModelProvider> named(String id) {
        return ALL.stream().filter(provider -> provider.id.equals(id)).findAny();
    }
}
