package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordChecks;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.command.gate.Verdict;
import dev.workboard.delivery.change.CardWorktrees;
import dev.workboard.delivery.change.Committer;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.check.RetryingChecks;
import dev.workboard.delivery.check.SettingsDigest;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.landing.GateServices;
import dev.workboard.delivery.landing.MergeQueue;
import dev.workboard.delivery.repository.AcceptanceFiles;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.verdict.HiddenTestFilter;
import dev.workboard.delivery.verdict.PassJudge;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.node.config.Repository;
import dev.workboard.query.gate.ReadPolicy;
import dev.workboard.query.gate.ReadRepository;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Checks one change by itself on the branch's present tip, with its acceptance tests and the checkout's hooks, and records the verdict. */
record ChangeChecks(GateServices with) {
    void run(Card card, BooleanSupplier wanted) throws IOException {
        CardChange change = requireNonNull(card.change());
        GateEvent.ChangeCommitted committed = requireNonNull(change.committed());
        Repositories repositories = with.repositories();
        Project project = repositories.open(requireNonNull(change.repository())).forChangesOf(List.of(card));
        String tip = repositories.fetch(project);
        if (!repositories.obtain(project, committed)) {
            with.send(ReturnChange.forMissingCommit(ChangeRound.of(card), CardChange.State.CHECKING));
            return;
        }
        project.copy().keep(CardWorktrees.refOf(card.id()) + "/work", committed.commit());
        try (ScratchRepository scratch = ScratchRepository.beside(project.copy())) {
            BareRepository store = scratch.repository();
            Merge merge = Merge.apply(store, committed.commit(), committed.base(), tip);
            if (!merge.clean()) {
                with.turns().record(card, CardChange.State.CHECKING, merge);
                return;
            }
            AcceptanceFiles acceptance = AcceptanceFiles.of(card, repositories);
            String commit = tip.equals(committed.base()) && acceptance.isEmpty()
                    ? committed.commit()
                    : store.commit(acceptance.layOver(store, merge.tree(), tip), tip, null);
            check(
                    card,
                    CheckRequest.of(project, store, CheckRequest.Purpose.CHECK, commit, tip, List.of(card), wanted)
                            .withHooks(Committer.of(project).messageOf(card)));
        }
    }

    private void check(Card card, CheckRequest first) throws IOException {
        Checks checks = new RetryingChecks(with.checks());
        CheckRun run = checks.run(first);
        CheckRequest request = first.like(run);
        List<CheckResult> results = new ArrayList<>(run.results());
        Verdict verdict;
        if (run.passed()) {
            PassJudge judge =
                    new PassJudge(checks, request, run, with.baselines().runOf(request.project(), request.base(), 0));
            verdict = judge.judge(
                    card, with.queries().ask(new ReadPolicy(card.board())).join());
            results.addAll(judge.furtherResults());
            if (verdict instanceof Verdict.Passed passed
                    && MergeQueue.hasLandedOtherwise(
                            card,
                            request.repository().treeOf(request.commit()),
                            request.repository().treeOf(request.base()))) {
                verdict = passed.with(new Flag(
                        Flag.Kind.ALREADY_LANDED, request.project().settings().branch()));
            }
        } else {
            verdict = with.failureJudge().judge(request, run);
        }
        HiddenTestFilter hiddenTests = with.noteOutcome(request, run);
        with.send(new RecordChecks(
                ChangeRound.of(card),
                CardChange.State.CHECKING,
                hiddenTests.results(results),
                hiddenTests.verdict(verdict)));
    }

    /** Whether a change is held for a red branch that has neither moved nor been seen to pass since. It runs no Git. */
    boolean waitsForBranch(Card card) {
        CardChange change = requireNonNull(card.change());
        String name = requireNonNull(change.repository());
        Optional<String> tip = with.repositories().lastTip(name);
        Optional<Repository> settings = with.repositories().settingsOf(name);
        if (!change.isHeldFor(HoldCause.Kind.RED_BRANCH) || settings.isEmpty()) {
            return false;
        }
        String key = requireNonNull(requireNonNull(change.holdCause()).baseline());
        String digest = key.substring(key.indexOf(' ') + 1);
        return tip.isEmpty()
                || (key.startsWith(tip.get())
                        && SettingsDigest.isCurrent(
                                digest, with.checks(), name, settings.get().forChangesOf(List.of(card)))
                        && !turnedGreen(change, digest, tip.get()));
    }

    /** A baseline that {@code doctor} or another card's recheck has run again may pass where the one before it failed. */
    private boolean turnedGreen(CardChange change, String digest, String tip) {
        return with.queries()
                .ask(new ReadRepository(requireNonNull(change.repository())))
                .join()
                .latest(digest::equals, baseline -> baseline.result().commit().equals(tip))
                .filter(baseline -> change.checks().stream()
                        .anyMatch(own -> !own.passed()
                                && baseline.result().passed()
                                && (own.name().equals(CheckResult.SETUP)
                                        || baseline.result().checks().stream()
                                                .anyMatch(check -> check.name().equals(own.name())))))
                .isPresent();
    }
}
