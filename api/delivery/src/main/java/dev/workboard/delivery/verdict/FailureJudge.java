package dev.workboard.delivery.verdict;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.Verdict;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.check.SettingsDigest;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.HoldCause;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Gives the verdict on checks that have failed twice. Before it blames a change, it makes sure that the branch would pass now. */
public record FailureJudge(Checks checks, Baselines baselines, InstantSource clock) {
    /** A check can begin to fail with no commit, as when a date passes or a service is away. So an older baseline is run again. */
    private static final Duration BASELINE_TRUSTED = Duration.ofMinutes(5);

    private static final int OUTPUT_SHOWN = 1200;

    /** Names a tip and, after a space, the settings under which it was red. A held change is checked again when either is another. */
    private static String baselineKey(String tip, Project project) {
        return tip + " " + SettingsDigest.of(project);
    }

    public Verdict judge(CheckRequest request, CheckRun run) throws IOException {
        Project project = request.project();
        boolean suspectsMachine = run.setupFailed() || run.failed().stream().anyMatch(Blame::couldNotStart);
        long notBefore = Math.max(
                clock.millis() - (suspectsMachine ? 0 : BASELINE_TRUSTED.toMillis()),
                request.cards().stream()
                        .mapToLong(
                                card -> requireNonNull(card.change()).findings().recheckedAt())
                        .max()
                        .orElse(0));
        CheckRun baseline = withHooks(baselines.runOf(project, request.base(), notBefore), request, run);
        List<CheckResult> own = Blame.own(run, baseline);
        if (!own.isEmpty()) {
            return new Verdict.Failed(own);
        }
        List<CheckResult> red = baseline.failed();
        return new Verdict.Held(
                CheckResult.headline(red) + " on the tip of "
                        + project.settings().branch()
                        + " too, so that is not this change's fault. It is checked again when the branch moves, or with workboard recheck."
                        + CheckResult.details(red, OUTPUT_SHOWN),
                HoldCause.redBranch(baselineKey(request.base(), project)));
    }

    /**
     * A baseline runs no hooks, so one that has failed is tried on the tip now. The hook for messages has nothing to judge there, and counts as
     * broken only if it cannot start.
     */
    private CheckRun withHooks(CheckRun baseline, CheckRequest request, CheckRun run) throws IOException {
        List<CheckResult> results = new ArrayList<>(baseline.results());
        List<Path> hooks =
                request.message() == null ? List.of() : request.project().hooks();
        for (CheckResult failure : run.failed()) {
            boolean judgesMessage = failure.name().equals(CheckResult.MESSAGE_HOOK);
            if (hooks.stream().anyMatch(hook -> hook.endsWith(failure.name()))
                    && (!judgesMessage || Blame.couldNotStart(failure))) {
                results.addAll(checks.run(CheckRequest.of(
                                        request.project(),
                                        request.project().copy(),
                                        CheckRequest.Purpose.CHECK,
                                        request.base(),
                                        request.base(),
                                        List.of(),
                                        request.wanted())
                                .withHooks(requireNonNull(request.message()))
                                .limitedTo(new CheckRequest.Only(failure.name(), Duration.ZERO)))
                        .results());
            }
        }
        return baseline.with(results);
    }
}
