package dev.workboard.cli.terminal;

import dev.workboard.client.PlainText;
import dev.workboard.delivery.receipt.Statement;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.TestCounts;
import java.util.List;

/** Puts the results of checks into words, as a card or a receipt gives them. */
public final class CheckLine {
    private static final int TESTS_NAMED = 10;

    private CheckLine() {}

    public static String of(CheckResult check) {
        CheckResult.Tests tests = check.tests();
        return of(Statement.Check.of(check))
                + (tests == null
                        ? ""
                        : PlainText.oneLine(
                                names(" Failing tests: ", tests.failing()) + names(" Flaky tests: ", tests.flaky())));
    }

    static String of(Statement.Check check) {
        boolean passed = check.exitCode() == 0;
        String place = check.place();
        return PlainText.oneLine(
                "Check " + check.name() + (passed ? " passed" : " failed") + " on " + PlainText.shortId(check.commit())
                        + (place == null
                                ? ""
                                : place.equals(CheckResult.SERVER) ? ", on the server" : ", on the runner " + place)
                        + "."
                        + (Boolean.TRUE.equals(check.flaky())
                                ? " It is flaky: it failed at first, and passed when it was run again."
                                : "")
                        + meaning(check.name(), passed));
    }

    /** Says what the counts of a change's tests are. */
    public static String counts(TestCounts tests) {
        return "Tests: " + tests.passed() + " passed, "
                + tests.added() + " added, "
                + tests.removed() + " removed, "
                + tests.flaky() + " flaky.";
    }

    /** The failure of a further run is not a failure of the change. */
    private static String meaning(String name, boolean passed) {
        if (name.endsWith(CheckResult.WITHOUT_CHANGE) && !passed) {
            return " That is as it should be: the new tests need the change.";
        }
        return name.endsWith(CheckResult.WITH_BRANCHS_TESTS) && !passed
                ? " The change passes only with its own tests, so it needs a person's approval."
                : "";
    }

    private static String names(String label, List<String> names) {
        return names.isEmpty() ? "" : label + Text.some(names, TESTS_NAMED) + ".";
    }
}
