package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckSuite;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.check.SetupCache;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.repository.AcceptanceFiles;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.Snapshot;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.Outcome;
import dev.workboard.domain.card.WorktreeEvent;
import dev.workboard.node.config.Repository;
import dev.workboard.workers.dispatch.Workspaces;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a card's worktree ready for a run: as the last run left it, put on the branch's tip, or new. A reviewer gets a copy of the change instead. */
public record WorktreePreparation(
        Repositories repositories,
        CardWorktrees worktrees,
        Baselines baselines,
        Checks checks,
        SetupCache setups,
        Writer writer) {
    private static final int DIFF_IN_PROMPT = 60_000;

    /** A fault that the repository has without this card is thrown as {@link Workspaces.RepositoryAway}, and costs the card nothing. */
    public Workspaces.Prepared prepare(String repository, Card claimed, boolean runsHere) throws IOException {
        try {
            return worktrees.locked(claimed.id(), () -> {
                Project project = repositories.open(repository);
                Worktree worktree = new Worktree(
                        project.copy(),
                        claimed.atGate() ? worktrees.reviewFolderOf(claimed.id()) : worktrees.folderOf(claimed.id()));
                // Only a run that has got past its setup is interrupted for a message.
                boolean wasSetUp = !claimed.atGate()
                        && claimed.lastOutcome() == Outcome.STEERED
                        && worktrees.isCurrent(project, claimed);
                String briefing = claimed.atGate()
                        ? prepareReview(project, worktree, claimed)
                        : prepareWork(project, worktree, claimed);
                Project forRun = project.forChangesOf(claimed.atGate() ? List.of(claimed) : List.of());
                Repository settings = forRun.settings();
                if (!runsHere) {
                    worktree.setupFiles().release();
                }
                boolean isSetUp = runsHere && (wasSetUp || reuseSetup(forRun, worktree, claimed));
                return new Workspaces.Prepared(
                        worktree.folder(),
                        null,
                        false,
                        new WorkerRuntime.Source(
                                repository,
                                worktree.borrowed(),
                                settings.setup() == null
                                        ? List.of()
                                        : settings.setup().words(),
                                isSetUp,
                                settings.isolates()),
                        briefing);
            });
        } catch (Workspaces.RepositoryAway | InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            repositories.probe(repository);
            throw new IOException(Repositories.describe(e), e);
        }
    }

    private boolean reuseSetup(Project project, Worktree worktree, Card claimed) throws IOException {
        Card card = ifStillClaimed(worktrees.peek(claimed.id()), claimed).orElseThrow(WorktreePreparation::takenAway);
        String base = card.atGate()
                ? requireNonNull(requireNonNull(card.change()).committed()).base()
                : requireNonNull(card.worktree()).placement().base();
        try {
            return setups.provide(
                    CheckSuite.Definition.of(project),
                    worktree,
                    base,
                    () -> ifStillClaimed(worktrees.peek(claimed.id()), claimed).isPresent(),
                    () -> baselines.prepareSetup(project, base));
        } catch (CancellationException e) {
            throw takenAway();
        }
    }

    private static Optional<Card> ifStillClaimed(@Nullable Card now, Card claimed) {
        return Optional.ofNullable(now).filter(RunClaim.of(claimed)::standsOn);
    }

    private static Refusal takenAway() {
        return new Refusal(
                Refusal.Reason.NOT_CLAIMED, "The card was taken away while its worktree was being prepared.");
    }

    private String prepareReview(Project project, Worktree worktree, Card card) throws IOException {
        Diff diff = worktrees.reader().diff(card, null, null, DIFF_IN_PROMPT);
        project.checkOut(worktree, diff.commit(), diff.base(), "review");
        worktree.leaveOutAgentFiles();
        return PromptSections.ofReview(project.name(), requireNonNull(card.change()), diff);
    }

    private String prepareWork(Project project, Worktree worktree, Card claimed) throws IOException {
        String tip = repositories.fetch(project);
        baselines.prepare(project, tip);
        Card card = ifStillClaimed(worktrees.read(claimed.id()), claimed).orElseThrow(WorktreePreparation::takenAway);
        new AcceptanceTrial(checks, baselines, writer)
                .runIfDue(project, card, AcceptanceFiles.of(card, repositories), tip);
        boolean current = worktrees.isCurrent(project, card)
                && (!CardWorktrees.hasLanded(card) || project.copy().has(landedWork(card)));
        boolean lost = !current
                && card.worktree() != null
                && card.worktree().state() == CardWorktree.State.IN_USE
                && !CardWorktrees.hasLanded(card);
        if (lost) {
            worktrees.record(card.id(), card.launchToken(), new WorktreeEvent.WorktreeLost());
        }
        List<String> conflicts =
                current ? carryOn(project, worktree, card, tip) : makeAnew(project, worktree, card, tip);
        return PromptSections.ofWorktree(
                        project,
                        tip,
                        conflicts,
                        lost,
                        worktrees.knownExclusions(project).generated())
                + worktrees.reader().quoteCommentedLines(card)
                + PromptSections.ofGate(project, card, worktrees.policyOf(card), baselines.awaitBriefly(project, tip));
    }

    private static String landedWork(Card card) {
        return requireNonNull(requireNonNull(card.change()).snapshot())
                .committed()
                .commit();
    }

    /** Returns the paths that are in conflict. */
    private List<String> carryOn(Project project, Worktree worktree, Card card, String tip) throws IOException {
        WorktreeEvent.Placement known = requireNonNull(card.worktree()).placement();
        CapturedCommit work;
        try {
            work = worktrees.capture(project, card, CardWorktrees.hasLanded(card) ? landedWork(card) : known.base());
        } catch (Snapshot.Unusable | Checks.CannotRun leftToTheHandIn) {
            return keep(project, worktree, card, known.commit(), known.conflicts());
        }
        return needsTip(card, work, tip)
                ? putOnTip(project, worktree, card, work, tip)
                : keep(
                        project,
                        worktree,
                        card,
                        work.changesNothing(worktree.store()) ? work.base() : work.commit(),
                        work.unresolved());
    }

    /** A run that only goes on, as after a question, finds its files as it left them. So does one that has conflicts to resolve. */
    private static boolean needsTip(Card card, CapturedCommit work, String tip) {
        CardWorktree known = requireNonNull(card.worktree());
        CardChange change = card.change();
        boolean returned = change != null && known.round() < change.round() && change.commit() != null;
        return CardWorktrees.hasLanded(card)
                || (work.unresolved().isEmpty()
                        && ((returned && requireNonNull(change).messageWasRefused())
                                || (!tip.equals(work.base())
                                        && (returned
                                                || known.parents()
                                                        != card.parents().size()))));
    }

    private List<String> keep(Project project, Worktree worktree, Card card, String commit, List<String> conflicts)
            throws IOException {
        WorktreeEvent.Placement known = requireNonNull(card.worktree()).placement();
        record(
                project,
                card,
                new WorktreeEvent.Placement(
                        known.repository(), known.id(), known.node(), known.folder(), known.base(), commit, conflicts));
        project.copyInto(worktree);
        return conflicts;
    }

    /** The last round's commit is in the log, so only what came after it can be lost. */
    private List<String> makeAnew(Project project, Worktree worktree, Card card, String tip) throws IOException {
        worktrees.disposal().clearOutdated(card.id());
        CardChange change = card.change();
        CardChange.Snapshot last = change == null
                        || change.state() == CardChange.State.LANDED
                        || !project.name().equals(change.repository())
                ? null
                : change.snapshot();
        return putOnTip(
                project,
                worktree,
                card,
                last != null && repositories.obtain(project, last.committed())
                        ? CapturedCommit.stored(project.copy(), last.committed())
                        : new CapturedCommit(tip, tip, null, List.of(), List.of(), List.of()),
                tip);
    }

    /** The work is committed on the tip, apart from its conflicts, which are left as after a cherry-pick. */
    private List<String> putOnTip(Project project, Worktree worktree, Card card, CapturedCommit work, String tip)
            throws IOException {
        BareRepository store = worktree.store();
        Merge merge = Merge.apply(store, work.commit(), work.base(), tip);
        String message = card.change() != null && (card.change().messageWasRefused() || CardWorktrees.hasLanded(card))
                ? null
                : work.message();
        AcceptanceFiles acceptance = AcceptanceFiles.of(card, repositories);
        String tree = acceptance.hidden() ? merge.tree() : acceptance.layOver(store, merge.tree(), tip);
        String files = merge.clean() && tree.equals(store.treeOf(tip)) ? tip : store.commit(tree, tip, message);
        List<TreeEntry> tipsSide = Stream.concat(
                        merge.stages().stream().map(side -> TreeEntry.absent(side.path())),
                        merge.stages().stream()
                                .filter(side -> side.stage() == 2)
                                .map(side -> new TreeEntry(side.mode(), side.object(), 0, side.path())))
                .toList();
        String head = merge.clean() ? files : store.commit(store.edited(files, tipsSide), tip, message);
        WorktreeEvent.Placement placement = worktrees.placement(project, card.id(), tip, files, merge.conflicts());
        Layout layout = worktrees.layoutOf(project, card, placement).at(head, merge.stages());
        record(project, card, placement);
        worktrees.fill(project, card, placement, layout);
        return merge.conflicts();
    }

    private void record(Project project, Card card, WorktreeEvent.Placement placement) throws IOException {
        worktrees.reserve(project, card.id(), placement);
        int round = card.change() == null ? 0 : card.change().round();
        if (!worktrees.record(
                card.id(),
                card.launchToken(),
                new WorktreeEvent.WorktreePrepared(
                        placement, round, card.parents().size()))) {
            throw takenAway();
        }
    }
}
