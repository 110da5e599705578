package dev.workboard.delivery.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Json;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.node.config.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * What a runner says has come of a check. The server believes the exit codes, bounds all the rest, and fills in what it knows itself.
 *
 * @param obstacle why the checks could not run on that runner
 * @param results each check that was asked for, or only the setup if that has failed
 */
public record RunnerAnswer(
        RunnerDefinition definition,
        @Nullable String obstacle,
        List<Result> results,
        GeneratedFiles generated,
        TestReports tests) {
    /** A runner keeps 16 KiB of a check's output, and adds a line at each end. */
    private static final int LONGEST_OUTPUT = 17 << 10;

    private static final int LONGEST_OBSTACLE = 1000;
    private static final int LONGEST_TEST_NAME = 300;
    private static final int MOST_PATHS = 500;
    private static final int LONGEST_PATH = 1000;

    public record Result(
            String name,
            int exitCode,
            long durationMs,
            String output,
            @Nullable Hosts hosts) {
        public Result {
            hosts = hosts == null
                    ? null
                    : Hosts.NONE.plus(
                            new Hosts(hostNames(hosts.reached()), hostNames(hosts.refused()), hosts.truncated()));
            requireNonNull(name);
            output = storable(output.substring(Math.max(0, output.length() - LONGEST_OUTPUT)));
            durationMs = Math.max(0, Math.min(durationMs, Integer.MAX_VALUE));
        }
    }

    public RunnerAnswer {
        requireNonNull(definition);
        obstacle = obstacle == null ? null : storable(Text.cut(obstacle, LONGEST_OBSTACLE));
        results = List.copyOf(results);
        generated = new GeneratedFiles(
                generated.untracked().stream()
                        .filter(RunnerAnswer::isPath)
                        .limit(MOST_PATHS)
                        .toList(),
                generated.rewritten().stream()
                        .filter(file -> isPath(file.path()) && file.blob().matches("[0-9a-f]{40}"))
                        .limit(MOST_PATHS)
                        .toList());
        TestReports bounded = TestReports.NONE;
        for (Result result : results.subList(0, Math.min(results.size(), Repository.MOST_CHECKS))) {
            SortedMap<String, TestReports.Outcome> outcomes = new TreeMap<>();
            tests.of(result.name)
                    .forEach((test, outcome) ->
                            outcomes.put(storable(Text.cut(test, LONGEST_TEST_NAME)), requireNonNull(outcome)));
            bounded = bounded.with(result.name, outcomes);
        }
        tests = bounded;
    }

    /** Replaces what a database or UTF-8 cannot hold. */
    private static String storable(String text) {
        return new String(text.getBytes(UTF_8), UTF_8).replace('\0', ' ');
    }

    private static List<String> hostNames(List<String> names) {
        return names.stream().map(RunnerAnswer::storable).toList();
    }

    private static boolean isPath(String path) {
        return !path.isEmpty()
                && path.length() <= LONGEST_PATH
                && !path.startsWith("/")
                && !("/" + path + "/").contains("/../")
                && path.equals(storable(path));
    }

    public static RunnerAnswer of(RunnerDefinition definition, CheckRun run) {
        return new RunnerAnswer(
                definition,
                null,
                run.results().stream()
                        .map(check -> new Result(
                                check.name(), check.exitCode(), check.durationMs(), check.output(), check.hosts()))
                        .toList(),
                run.generated(),
                run.tests());
    }

    public static RunnerAnswer cannotRun(RunnerDefinition definition, String why) {
        return new RunnerAnswer(definition, why, List.of(), GeneratedFiles.NONE, TestReports.NONE);
    }

    /** Reads the answer of a runner that has offered a definition. It throws unless that has a result for just what was asked. */
    static CheckRun read(Path file, CheckRequest request, String tree, String place, String offered)
            throws Checks.CannotRun {
        RunnerAnswer answer;
        try {
            answer = Json.MAPPER.readValue(file, RunnerAnswer.class);
        } catch (JacksonException malformed) {
            answer = null;
        }
        if (answer != null && answer.obstacle != null) {
            throw new Checks.CannotRun(
                    "The runner " + place + " cannot check " + request.project().name() + ". " + answer.obstacle);
        }
        if (answer == null || !answer.definition.digest().equals(offered) || !answer.answers(request)) {
            throw new Checks.CannotRun("The runner " + place + " gave an answer that does not fit its checks of "
                    + request.project().name() + ".");
        }
        return answer.toRun(request, tree, place);
    }

    private boolean answers(CheckRequest request) {
        List<String> names = results.stream().map(Result::name).toList();
        return names.equals(List.of(CheckResult.SETUP))
                ? definition.setup() != null && results.get(0).exitCode != 0
                : names.equals(definition.checks().stream()
                        .map(RunnerDefinition.Check::name)
                        .filter(request::includes)
                        .toList());
    }

    private CheckRun toRun(CheckRequest request, String tree, String place) {
        return new CheckRun(
                results.stream()
                        .map(result -> new CheckResult(
                                result.name,
                                commandOf(result.name),
                                request.commit(),
                                result.exitCode,
                                result.durationMs,
                                result.output,
                                Sha256.hex(result.output.getBytes(UTF_8)),
                                tree,
                                place,
                                null,
                                TestReports.summaryOf(tests.of(result.name)),
                                result.hosts))
                        .toList(),
                request.findsWritten() ? request.project().withoutCopies(generated) : GeneratedFiles.NONE,
                tests,
                definition.commands(),
                definition.digest());
    }

    private List<String> commandOf(String step) {
        return definition.checks().stream()
                .filter(check -> check.name().equals(step))
                .map(RunnerDefinition.Check::command)
                .findFirst()
                .orElseGet(() -> requireNonNull(definition.setup()));
    }
}
