package dev.workboard.delivery.check;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.GeneratedFiles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of running a repository's checks on one commit.
 *
 * @param results each check, or only the setup if that has failed
 * @param commands the setup and the checks as they were defined where they ran
 * @param definition the digest of that definition, if it is a runner's
 */
public record CheckRun(
        List<CheckResult> results,
        GeneratedFiles generated,
        TestReports tests,
        List<List<String>> commands,
        @Nullable String definition) {
    public static final CheckRun NONE = new CheckRun(List.of(), GeneratedFiles.NONE, TestReports.NONE, List.of());

    public CheckRun(
            List<CheckResult> results, GeneratedFiles generated, TestReports tests, List<List<String>> commands) {
        this(results, generated, tests, commands, null);
    }

    public boolean passed() {
        return results.stream().allMatch(CheckResult::passed);
    }

    public List<CheckResult> failed() {
        return Values.without(results, CheckResult::passed);
    }

    public boolean setupFailed() {
        return results.size() == 1 && results.get(0).name().equals(CheckResult.SETUP) && !passed();
    }

    public CheckRun with(List<CheckResult> otherResults) {
        return new CheckRun(otherResults, generated, tests, commands, definition);
    }
}
