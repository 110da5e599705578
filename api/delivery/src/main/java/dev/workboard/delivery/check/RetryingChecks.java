package dev.workboard.delivery.check;

import dev.workboard.domain.card.CheckResult;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs each failed check once more, alone and on a clean checkout of the same tree. One that passes then is marked as flaky. The checkout is
 * clean so that a change which works only after a first, failed run does not pass.
 */
public record RetryingChecks(Checks checks) implements Checks {
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(10);

    @Override
    public CheckRun run(CheckRequest request) throws IOException {
        return after(checks.run(request), request);
    }

    /** Gives a run that has ended its second tries. */
    public CheckRun after(CheckRun first, CheckRequest request) throws IOException {
        CheckRun run = first.setupFailed() ? checks.run(request) : first;
        if (run.setupFailed()) {
            return run;
        }
        List<CheckResult> results = new ArrayList<>();
        TestReports tests = run.tests();
        for (CheckResult result : run.results()) {
            CheckRun again = result.passed()
                    ? null
                    : checks.run(request.like(run)
                            .limitedTo(new CheckRequest.Only(
                                    result.name(), LEAST_PATIENCE.plusMillis(2 * result.durationMs()))));
            if (again != null && again.passed() && again.results().size() == 1) {
                results.add(flaky(result, again.results().get(0)));
                tests = tests.with(result.name(), again.tests().of(result.name()));
            } else {
                results.add(result);
            }
        }
        return new CheckRun(results, run.generated(), tests, run.commands(), run.definition());
    }

    private static CheckResult flaky(CheckResult failure, CheckResult success) {
        CheckResult.Tests tests = success.tests();
        List<String> names =
                failure.tests() == null ? List.of() : failure.tests().failing();
        return success.showing(
                        failure.output(),
                        tests == null
                                ? null
                                : tests.naming(
                                        tests.failing(),
                                        TestReports.first(Stream.concat(names.stream(), tests.flaky().stream())
                                                .distinct()
                                                .toList())))
                .asFlaky();
    }
}
