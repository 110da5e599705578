package dev.workboard.forge.pull;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.card.CiResult;
import dev.workboard.forge.api.CiRun;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CiVerdictTest {
    /** Reads runs such as {@code test:failed lint:passed}. */
    private static List<CiRun> runs(String text) {
        return text == null
                ? List.of()
                : Stream.of(text.split(";"))
                        .map(run -> run.split(":", -1))
                        .map(run -> new CiRun(
                                run[0], CiResult.State.valueOf(run[1].toUpperCase(Locale.ROOT)), "", "", null))
                        .toList();
    }

    @ParameterizedTest
    @CsvSource({
        ",,, true, PENDING",
        ",,, false, PASSED",
        "a:passed;b:pending,,, false, PENDING",
        "a:passed,,, true, PASSED",
        "a:failed,, a:passed, true, RETRY",
        "a:failed,, a:pending, true, PENDING",
        "a (pull_request):failed,, a (push):failed, true, RED_BRANCH",
        "a:failed;b:failed,, a:failed, true, RETRY",
        "a:failed, a:failed, a:passed, true, FAILED",
        "a:passed, a:failed,, true, PASSED",
        "b:passed, a:failed,, true, PENDING",
        "b:passed, a:failed,, false, FAILED"
    })
    void aFailureIsTheChangesOwnOnlyIfItRepeatsAndTheBranchPasses(
            String head, String firstTry, String base, boolean young, CiVerdict expected) {
        assertThat(CiVerdict.of(runs(head), runs(firstTry), runs(base), firstTry != null, young))
                .isEqualTo(expected);
    }
}
