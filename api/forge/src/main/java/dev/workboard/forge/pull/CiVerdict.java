package dev.workboard.forge.pull;

import dev.workboard.domain.card.CiResult;
import dev.workboard.forge.api.CiRun;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the CI of a pull request's head comes to. */
enum CiVerdict {
    PASSED,
    PENDING,
    /** The same checks fail on the target branch, so the failure is not the change's. */
    RED_BRANCH,
    /** It has failed once, which may be chance. */
    RETRY,
    FAILED;

    /**
     * Decides from what the CI has reported.
     *
     * @param firstTry its results for the same files before, if this is their second try
     * @param onBase its results for the commit of the target branch on which the change stands
     * @param young whether the head is so new that a CI may not have noticed it yet
     */
    static CiVerdict of(List<CiRun> runs, List<CiRun> firstTry, List<CiRun> onBase, boolean isRetry, boolean young) {
        List<CiRun> failed = failures(runs, firstTry, young);
        if (failed.isEmpty()) {
            boolean awaited = runs.isEmpty() || !missing(runs, firstTry).isEmpty();
            return runs.stream().anyMatch(CiRun::pending) || (awaited && young) ? PENDING : PASSED;
        }
        if (failed.stream().allMatch(run -> has(onBase, run, CiRun::failed))) {
            return RED_BRANCH;
        }
        if (failed.stream().allMatch(run -> has(onBase, run, other -> other.failed() || other.pending()))) {
            return PENDING;
        }
        return isRetry ? FAILED : RETRY;
    }

    /** A check that failed at the first try and does not run for the second has still failed. */
    static List<CiRun> failures(List<CiRun> runs, List<CiRun> firstTry, boolean young) {
        return Stream.concat(
                        runs.stream().filter(CiRun::failed),
                        young || runs.stream().anyMatch(CiRun::pending)
                                ? Stream.empty()
                                : missing(runs, firstTry).stream())
                .toList();
    }

    private static List<CiRun> missing(List<CiRun> runs, List<CiRun> firstTry) {
        return firstTry.stream()
                .filter(first -> first.failed() && !has(runs, first, any -> true))
                .toList();
    }

    private static boolean has(List<CiRun> runs, CiRun like, Predicate<CiRun> state) {
        return runs.stream().anyMatch(run -> run.check().equals(like.check()) && state.test(run));
    }

    /** Returns the results to record, the failures first. */
    static List<CiResult> results(List<CiRun> runs, List<CiRun> firstTry) {
        return runs.stream()
                .map(run -> run.result(run.state() == CiResult.State.PASSED && has(firstTry, run, CiRun::failed)))
                .sorted(Comparator.comparing(CiResult::state).thenComparing(CiResult::name))
                .limit(CiResult.MOST)
                .toList();
    }
}
