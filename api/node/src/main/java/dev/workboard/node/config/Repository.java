package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.workboard.domain.card.Card;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A repository on whose branch cards land.
 *
 * @param url a checkout, a bare repository, or a remote that Git can fetch and push
 * @param setup runs before each run of a worker, and before the checks
 * @param setupInputs Git's globs for the files on which the setup depends. Its result is used again while those are the same.
 * @param parallelChecks how many commits the server checks at once. By default that follows from its cores.
 * @param checkSeconds how long each check may take
 * @param protectedPaths Git's globs for the files whose change needs a person's approval
 * @param isolate whether the setup and the checks run in bubblewrap. By default they do if any agent does.
 * @param copy ignored files or folders of the checkout that each worktree gets, and that never land
 * @param unprotected Git's globs for the files that need no person although they are guarded or protected
 * @param tests Git's globs for the test files, in place of the conventions
 * @param forge is given if changes land through pull requests, and not by a push
 * @param reports globs for the checks' JUnit XML, in place of any that they write
 */
public record Repository(
        String url,
        String branch,
        @Nullable Argv setup,
        List<String> setupInputs,
        Map<String, Argv> checks,
        Integer checkSeconds,
        @Nullable Integer parallelChecks,
        @JsonProperty("protected") List<String> protectedPaths,
        @Nullable Boolean isolate,
        List<String> copy,
        Commit commit,
        List<String> unprotected,
        List<String> tests,
        List<String> reports,
        ChecksOn checksOn,
        @Nullable ForgeSettings forge) {
    /** Where a repository's checks run. */
    public enum ChecksOn {
        SERVER,
        RUNNERS
    }
    /**
     * What overrides the operator's Git settings for the commits that land.
     *
     * @param author such as {@code Build Bot <bot@example.com>}
     */
    public record Commit(
            @Nullable String author,
            @Nullable Boolean signOff,
            @Nullable Boolean sign) {
        public Commit {
            if (author != null && !author.matches("[^<>\\p{Cntrl}\\s][^<>\\p{Cntrl}]* <[^<>\\s]+>")) {
                throw new IllegalArgumentException("a commit's author looks like: Build Bot <bot@example.com>");
            }
        }
    }

    public static final int MOST_CHECKS = 20;

    static final int CHECK_SECONDS = 1800;

    /** How many commits are checked at once unless the settings say otherwise. */
    public static final int CHECKS_BY_CORES =
            Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));

    private static final int MOST_PARALLEL_CHECKS = 64;

    public Repository {
        if (url == null
                || url.startsWith("-")
                || !(url.contains(":") || Path.of(url).isAbsolute())) {
            throw new IllegalArgumentException(
                    "a repository needs a url, which is an absolute path or a remote's address");
        }
        forge = forge == null ? null : forge.completedFrom(url);
        branch = requireNonNullElse(branch, "main");
        checks = requireNonNullElse(checks, Map.of());
        checkSeconds = requireNonNullElse(checkSeconds, CHECK_SECONDS);

        setupInputs = requireNonNullElse(setupInputs, List.of());
        copy = requireNonNullElse(copy, List.of());
        unprotected = requireNonNullElse(unprotected, List.of());
        tests = requireNonNullElse(tests, List.of());
        reports = requireNonNullElse(reports, List.of());
        checksOn = requireNonNullElse(checksOn, ChecksOn.SERVER);
        commit = requireNonNullElse(commit, new Commit(null, null, null));
        if (copy.stream()
                .anyMatch(path ->
                        path == null || path.isBlank() || path.matches("(?is)/.*|(.*/)?(\\.\\.?|\\.git)(/.*)?"))) {
            throw new IllegalArgumentException("a path to copy starts at the repository's top, such as .env.test");
        }
        if (!copy.isEmpty() && !url.startsWith("/") && !url.startsWith("file://")) {
            throw new IllegalArgumentException(
                    "copy takes files from a checkout, so the url must be a checkout's path");
        }
        protectedPaths = requireNonNullElse(protectedPaths, List.of());
        if (!branch.matches("[^-+\\s:*^~?\\[\\\\][^\\s:*^~?\\[\\\\]*")) {
            throw new IllegalArgumentException(branch + " cannot be a branch's name");
        }
        if (checks.size() > MOST_CHECKS || checks.values().stream().anyMatch(Objects::isNull) || checkSeconds < 1) {
            throw new IllegalArgumentException("a repository has up to " + MOST_CHECKS
                    + " checks, each with a command, and checkSeconds is at least 1");
        }
        if (parallelChecks != null && (parallelChecks < 1 || parallelChecks > MOST_PARALLEL_CHECKS)) {
            throw new IllegalArgumentException("parallelChecks is from 1 to " + MOST_PARALLEL_CHECKS);
        }
        Map.of(
                        "protected",
                        protectedPaths,
                        "unprotected",
                        unprotected,
                        "tests",
                        tests,
                        "reports",
                        reports,
                        "setupInputs",
                        setupInputs)
                .forEach(Repository::requireGlobs);
    }

    static void requireGlobs(String setting, @Nullable List<String> globs) {
        if (globs == null
                || globs.stream()
                        .anyMatch(glob ->
                                glob == null || glob.isBlank() || glob.startsWith("/") || glob.contains(".."))) {
            throw new IllegalArgumentException(
                    "a path under " + setting + " starts at the repository's top, such as package.json or .ci/**");
        }
    }

    public int checksAtOnce() {
        return requireNonNullElse(parallelChecks, CHECKS_BY_CORES);
    }

    public boolean isolates() {
        return Boolean.TRUE.equals(isolate);
    }

    public Repository isolated() {
        return new Repository(
                url,
                branch,
                setup,
                setupInputs,
                checks,
                checkSeconds,
                parallelChecks,
                protectedPaths,
                true,
                copy,
                commit,
                unprotected,
                tests,
                reports,
                checksOn,
                forge);
    }

    /** Returns the settings for the checks of some cards' changes, which are isolated if any of their workers was. */
    public Repository forChangesOf(List<Card> cards) {
        return cards.stream().anyMatch(card -> card.runs().isolated()) ? isolated() : this;
    }

    public boolean checksOnRunners() {
        return checksOn == ChecksOn.RUNNERS;
    }

    @Override
    public String toString() {
        return branch; // a url may hold a password
    }
}
