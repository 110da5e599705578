package dev.workboard.domain.card;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a check by Workboard.
 *
 * @param output its end, if it was long
 * @param outputSha256 the hash of that text in UTF-8, which stays when the text is redacted
 * @param tree the Git tree that it ran on
 * @param place {@value #SERVER}, or the name of a runner's key
 * @param flaky is set if it passed only when it was run again. The output is then that of the failure.
 * @param tests what its JUnit reports said, if it wrote any
 * @param hosts those that it and the setup before it asked for, if it was isolated
 */
public record CheckResult(
        @Retained String name,
        @Retained List<String> command,
        @Retained String commit,
        int exitCode,
        long durationMs,
        @FreeText String output,
        @Retained String outputSha256,
        @Retained @Nullable String tree,
        @Retained @Nullable String place,
        @Nullable Boolean flaky,
        @Nullable Tests tests,
        @Nullable Hosts hosts) {
    /** The name under which Git's hook for commit messages runs as a check. */
    public static final String MESSAGE_HOOK = "commit-msg";

    /** The name under which the repository's setup is recorded when it fails. */
    public static final String SETUP = "setup";

    public static final String SERVER = "server";

    /** Ends the name of a check that ran on the change with the branch's versions of its test files. */
    public static final String WITH_BRANCHS_TESTS = " (the branch's tests)";

    /** Ends the name of a check that ran on the branch with only the change's test files. It fails if they prove something. */
    public static final String WITHOUT_CHANGE = " (new tests, without the change)";

    /** Counts a check's tests, and names the first of those that failed and of those that passed only at a second try. */
    public record Tests(
            int passed,
            int failed,
            int skipped,
            @FreeText List<String> failing,
            @FreeText List<String> flaky) {
        public static final int MOST_NAMED = 20;

        /** Returns the same counts with other names. */
        public Tests naming(List<String> otherFailing, List<String> otherFlaky) {
            return new Tests(passed, failed, skipped, otherFailing, otherFlaky);
        }
    }

    public boolean passed() {
        return exitCode == 0;
    }

    public CheckResult named(String other) {
        return new CheckResult(
                other, command, commit, exitCode, durationMs, output, outputSha256, tree, place, flaky, tests, hosts);
    }

    public CheckResult showing(String text, @Nullable Tests shown) {
        return new CheckResult(
                name,
                command,
                commit,
                exitCode,
                durationMs,
                text,
                Sha256.hex(text.getBytes(UTF_8)),
                tree,
                place,
                flaky,
                shown,
                hosts);
    }

    public CheckResult asFlaky() {
        return new CheckResult(
                name, command, commit, exitCode, durationMs, output, outputSha256, tree, place, true, tests, hosts);
    }

    public CheckResult withHosts(Hosts other) {
        return new CheckResult(
                name,
                command,
                commit,
                exitCode,
                durationMs,
                output,
                outputSha256,
                tree,
                place,
                flaky,
                tests,
                other.orNull());
    }

    /** Says in a line which checks have failed, such as "The check test (status 1) failed". */
    public static String headline(List<CheckResult> failed) {
        return (failed.size() == 1 ? "The check " : "The checks ")
                + failed.stream()
                        .map(check -> check.name + " (status " + check.exitCode + ")")
                        .collect(joining(", ")) + " failed";
    }

    /** Gives the failing tests and the end of the output of each check, in about {@code limit} characters. */
    public static String details(List<CheckResult> failed, int limit) {
        return failed.stream()
                .map(check -> {
                    String names = check.tests == null || check.tests.failing.isEmpty()
                            ? ""
                            : Text.cut(
                                            "Failing tests: " + String.join(", ", check.tests.failing),
                                            limit / failed.size() / 2)
                                    + "\n";
                    return "\n\n$ " + String.join(" ", check.command) + "\n" + names
                            + check.output.substring(
                                    Math.max(0, check.output.length() - (limit / failed.size() - names.length())));
                })
                .collect(joining());
    }
}
