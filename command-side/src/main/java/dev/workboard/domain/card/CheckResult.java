package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import java.util.List;

/**
 * One run of a check by the server.
 *
 * @param output its end, if it was long
 * @param outputSha256 the hash of that text in UTF-8, which stays when the text is redacted
 */
public record CheckResult(
        @Retained String name,
        @Retained List<String> command,
        @Retained String commit,
        int exitCode,
        long durationMs,
        @FreeText String output,
        @Retained String outputSha256) {
    /** The name under which Git's hook for commit messages runs as a check. */
    public static final String MESSAGE_HOOK = "commit-msg";

    public boolean passed() {
        return exitCode == 0;
    }
}
