package dev.workboard.delivery.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.TestReports;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.TestCounts;
import dev.workboard.domain.repository.GeneratedFiles;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlameTest {
    /** Makes the run of one check. Each test is a word, with a "!" before it if it failed and a "?" if it was skipped. */
    private static CheckRun run(int status, String tests) {
        SortedMap<String, TestReports.Outcome> outcomes = new TreeMap<>();
        Pattern.compile("([!?]?)(\\w+)")
                .matcher(tests)
                .results()
                .forEach(test -> outcomes.put(
                        test.group(2),
                        Map.of(
                                        "!",
                                        TestReports.Outcome.FAILED,
                                        "?",
                                        TestReports.Outcome.SKIPPED,
                                        "",
                                        TestReports.Outcome.PASSED)
                                .get(test.group(1))));
        CheckResult result = new CheckResult(
                "test",
                List.of("test"),
                "c0ffee",
                status,
                1,
                "",
                "",
                null,
                null,
                null,
                new CheckResult.Tests(0, 0, 0, List.of(), List.of()),
                null);
        return new CheckRun(List.of(result), GeneratedFiles.NONE, TestReports.NONE.with("test", outcomes), List.of());
    }

    @ParameterizedTest
    @CsvSource({
        "0, '', '', true",
        "1, '', '', false",
        "1, !a b, !a b, false",
        "1, !a !b, !a b, false",
        "1, !a b, !a !b, true",
        "1, !a b, !a b !c, true",
        "1, !a b, '', true",
        "1, '', !a, false"
    })
    void aFailureIsTheChangesOwnUnlessTheBaselineHasItToo(
            int baselineStatus, String before, String after, boolean own) {
        assertThat(Blame.own(run(1, after), run(baselineStatus, before))).hasSize(own ? 1 : 0);
    }

    @Test
    void onARedBranchOnlyTheNewFailuresAreNamed() {
        assertThat(Blame.own(run(1, "!a !b"), run(1, "!a b")).get(0).tests().failing())
                .containsExactly("b");
    }

    @Test
    void aTestThatRanAndIsNowMissingOrSkippedIsFlagged() {
        TestChanges changes =
                new TestChanges(run(0, "kept ?skipped ?red ?never added"), run(1, "kept skipped !red ?never gone"));

        assertThat(changes.flags()).extracting(Flag::subject).containsExactly("gone", "red", "skipped");
        assertThat(changes.counts()).isEqualTo(new TestCounts(2, 1, 3, 0));
    }
}
