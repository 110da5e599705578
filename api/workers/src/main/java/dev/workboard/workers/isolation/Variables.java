package dev.workboard.workers.isolation;

import dev.workboard.node.config.Isolation;
import java.util.regex.Pattern;

/** Decides which variables an isolated process keeps. Any other may be a secret, such as a token that can push to the branch. */
final class Variables {
    private static final Pattern FOR_ALL = Pattern.compile(
            "WORKBOARD_.*|PATH|PWD|HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_.*|CI|DO_NOT_TRACK|JAVA_HOME|XDG_(CONFIG|DATA|STATE|CACHE)_HOME"
                    + "|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|CURL_CA_BUNDLE|(?i:(http|https|all|no)_proxy)");

    /** These hold the settings of coding agents, and their keys for the models' providers. */
    private static final Pattern FOR_AGENTS = Pattern.compile(
            "(ANTHROPIC|CLAUDE|OPENAI|CODEX|OPENCODE|OPENROUTER|GEMINI)_.*|GOOGLE_API_KEY|ENABLE_TOOL_SEARCH");

    private Variables() {}

    static boolean keeps(String name, Sandbox sandbox, Isolation settings) {
        return FOR_ALL.matcher(name).matches()
                || settings.variables().contains(name)
                || (sandbox.agent() != null && FOR_AGENTS.matcher(name).matches());
    }
}
