package dev.workboard.delivery.verdict;

import dev.workboard.command.gate.Verdict;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Acceptance;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardAcceptance;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Flag;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives the verdict on a change whose checks pass. A worker can make them pass by changing what is checked, so this looks at which files it has
 * touched and which tests have run, and runs the checks again with the branch's own tests.
 */
public final class PassJudge {
    private final Checks checks;
    private final CheckRequest request;
    private final CheckRun run;
    private final CheckRun baseline;
    private final BareRepository repository;
    private final List<CheckResult> further = new ArrayList<>();

    public PassJudge(Checks checks, CheckRequest request, CheckRun run, CheckRun baseline) {
        this.checks = checks;
        this.request = request;
        this.run = run;
        this.baseline = baseline;
        repository = request.repository();
    }

    /** Returns the results of the runs that {@link #judge} has added, each named for what it ran with. */
    public List<CheckResult> furtherResults() {
        return further;
    }

    public Verdict judge(Card card, Policy policy) throws IOException {
        Repository settings = request.project().settings();
        CardAcceptance acceptance = card.acceptance();
        Set<String> accepted = acceptance == null
                ? Set.of()
                : acceptance.tests().files().stream().map(Acceptance.File::path).collect(Collectors.toSet());
        TestFiles files = TestFiles.of(repository, request.base(), request.commit(), settings.tests(), accepted);
        boolean proven = (acceptance != null
                        && acceptance.trial() != null
                        && !acceptance.trial().passed())
                || !baseline.passed()
                || files.all().isEmpty();
        Optional<String> unproven = policy.proof() == Policy.Proof.REQUIRED && !proven
                ? whyUnproven(brought(files, acceptance != null && acceptance.trial() == null ? accepted : Set.of()))
                : Optional.empty();
        if (unproven.isPresent()) {
            return new Verdict.Unproven(
                    "The board requires proof: a test that fails without the change, and passes with it. "
                            + unproven.get());
        }
        TestChanges tests = new TestChanges(run, baseline);
        return new Verdict.Passed(
                Stream.of(guarded(files), files.deletions(), withBranchsTests(files), tests.flags())
                        .flatMap(List::stream)
                        .toList(),
                tests.counts(),
                request.base());
    }

    /** Returns the test files that may prove the change. Acceptance tests are among them if the branch was red when they were to be tried. */
    private List<TreeEntry> brought(TestFiles files, Set<String> untried) throws IOException {
        return untried.isEmpty()
                ? files.brought()
                : Stream.concat(
                                files.brought().stream(),
                                repository.entries(request.commit()).stream()
                                        .filter(entry ->
                                                untried.contains(entry.path().toString())))
                        .distinct()
                        .toList();
    }

    private Optional<String> whyUnproven(List<TreeEntry> tests) throws IOException {
        if (tests.isEmpty()) {
            return Optional.of("The change adds and edits no test file.");
        }
        CheckRun without = runOn(request.base(), tests, CheckResult.WITHOUT_CHANGE);
        return without.passed() || without.setupFailed()
                ? Optional.of("The checks " + (without.passed() ? "pass" : "cannot run")
                        + " on the branch with only the change's test files: "
                        + Text.some(
                                tests.stream()
                                        .map(file -> file.path().toString())
                                        .toList(),
                                10) + ".")
                : Optional.empty();
    }

    private List<Flag> guarded(TestFiles files) throws IOException {
        Project project = request.project();
        List<String> exempt = repository.changedFiles(
                request.base(), request.commit(), project.settings().unprotected());
        return GuardedFiles.among(
                        Values.without(
                                files.all(),
                                change -> exempt.contains(change.path().toString())),
                        repository,
                        request.base(),
                        project.checkout()
                                .map(checkout -> checkout.top().toString())
                                .orElse("\0"),
                        run.commands(),
                        project.hooks())
                .stream()
                .map(path -> new Flag(Flag.Kind.GUARDED, path))
                .toList();
    }

    private List<Flag> withBranchsTests(TestFiles files) throws IOException {
        List<TreeEntry> restored = baseline.results().isEmpty() ? List.of() : files.asOnTheTip();
        if (restored.isEmpty()
                || runOn(request.commit(), restored, CheckResult.WITH_BRANCHS_TESTS)
                        .passed()) {
            return List.of();
        }
        Set<GitPath> present = files.brought().stream().map(TreeEntry::path).collect(Collectors.toSet());
        return restored.stream()
                .map(TreeEntry::path)
                .filter(present::contains)
                .map(path -> new Flag(Flag.Kind.TEST_CHANGED, path.toString()))
                .toList();
    }

    private CheckRun runOn(String commit, List<TreeEntry> replaced, String label) throws IOException {
        CheckRun other =
                checks.run(request.on(repository.commit(repository.edited(commit, replaced), request.base(), null)));
        other.results().forEach(result -> further.add(result.named(result.name() + label)));
        return other;
    }
}
