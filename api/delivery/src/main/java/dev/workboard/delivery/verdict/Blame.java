package dev.workboard.delivery.verdict;

import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.TestReports;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.CheckResult;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/** Decides whose fault a failed check is, from the change's run and the baseline's alone. */
public final class Blame {
    private Blame() {}

    /**
     * Returns the failed checks that are the change's own. A check that fails on the baseline too is not, unless its reports show a test
     * failing that does not fail there. Each result then names only such tests.
     */
    public static List<CheckResult> own(CheckRun change, CheckRun baseline) {
        List<CheckResult> own = new ArrayList<>();
        for (CheckResult failure : change.failed()) {
            SortedMap<String, TestReports.Outcome> before = baseline.tests().of(failure.name());
            SortedMap<String, TestReports.Outcome> now = change.tests().of(failure.name());
            List<String> newlyFailing = Values.without(
                    TestReports.named(now, TestReports.Outcome.FAILED),
                    test -> before.get(test) == TestReports.Outcome.FAILED);
            boolean failedBefore =
                    baseline.failed().stream().anyMatch(check -> check.name().equals(failure.name()));
            // A change under which the tests no longer even run has broken something more.
            if (!failedBefore || (!before.isEmpty() && (now.isEmpty() || !newlyFailing.isEmpty()))) {
                CheckResult.Tests tests = failure.tests();
                own.add(
                        tests == null
                                ? failure
                                : failure.showing(
                                        failure.output(),
                                        tests.naming(TestReports.first(newlyFailing), tests.flaky())));
            }
        }
        return own;
    }

    /** Whether the shell could not find or start the program of a check. */
    public static boolean couldNotStart(CheckResult result) {
        return result.exitCode() == 126 || result.exitCode() == 127;
    }
}
