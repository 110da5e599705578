package dev.workboard.delivery.verdict;

import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.TestReports;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.TestCounts;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares the single tests of a change that passes with those of the baseline. */
public record TestChanges(CheckRun change, CheckRun baseline) {
    private static final TestReports.Outcome[] RAN = {
        TestReports.Outcome.PASSED, TestReports.Outcome.FLAKY, TestReports.Outcome.FAILED
    };

    /** A test that failed on the baseline counts too, since skipping it is the easiest way to a green branch. */
    private List<String> missing() {
        Set<String> ran = change.tests().named(RAN);
        return baseline.tests().named(RAN).stream()
                .filter(test -> !ran.contains(test))
                .toList();
    }

    public List<Flag> flags() {
        return missing().stream()
                .map(test -> new Flag(Flag.Kind.TEST_MISSING, test))
                .toList();
    }

    /** Returns nothing if neither run reported a test. */
    public @Nullable TestCounts counts() {
        Set<String> before = baseline.tests().named(TestReports.Outcome.values());
        Set<String> now = change.tests().named(TestReports.Outcome.values());
        return before.isEmpty() && now.isEmpty()
                ? null
                : new TestCounts(
                        change.tests()
                                .named(TestReports.Outcome.PASSED, TestReports.Outcome.FLAKY)
                                .size(),
                        (int) now.stream()
                                .filter(test -> !before.contains(test))
                                .count(),
                        missing().size(),
                        change.results().stream()
                                .mapToInt(check -> check.tests() == null
                                        ? 0
                                        : check.tests().flaky().size())
                                .sum());
    }
}
