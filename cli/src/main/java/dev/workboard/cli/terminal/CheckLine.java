package dev.workboard.cli.terminal;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.CheckResult;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Puts the results of checks into words, as a card or a receipt gives them. */
public final class CheckLine {
    private static final int TESTS_NAMED = 10;

    private CheckLine() {}

    public static String of(JsonNode check) {
        String name = check.path("name").asString("");
        int status = check.path("exitCode").asInt(0);
        String place = check.path("place").asString("");
        return Terminal.oneLine("Check " + name + (status == 0 ? " passed" : " failed") + " on "
                + CardLine.shortId(check.path("commit").asString(""))
                + (place.isEmpty()
                        ? ""
                        : place.equals(CheckResult.SERVER) ? ", on the server" : ", on the runner " + place)
                + "."
                + (check.path("flaky").asBoolean(false)
                        ? " It is flaky: it failed at first, and passed when it was run again."
                        : "")
                + meaning(name, status == 0)
                + names(" Failing tests: ", check.at("/tests/failing"))
                + names(" Flaky tests: ", check.at("/tests/flaky")));
    }

    /** Says what the counts of a change's tests are. */
    public static String counts(JsonNode tests) {
        return "Tests: " + tests.path("passed").asInt(0) + " passed, "
                + tests.path("added").asInt(0) + " added, "
                + tests.path("removed").asInt(0) + " removed, "
                + tests.path("flaky").asInt(0) + " flaky.";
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

    private static String names(String label, JsonNode tests) {
        List<String> names = tests.valueStream().map(JsonNode::asString).toList();
        return names.isEmpty() ? "" : label + Text.some(names, TESTS_NAMED) + ".";
    }
}
