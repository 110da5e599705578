package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.command.card.Target;
import dev.workboard.command.gate.SubmitCommit;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.GitIdentity;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets a person, or an agent that pulls work, take a card's change to a checkout of their own, and hand in what they make of it. */
public record Takeover(Repositories repositories, CardWorktrees worktrees) {
    private static final int LARGEST_PACK = 24 << 20;

    /**
     * A card's work so far, as one commit on {@code base}. With no work, {@code commit} is the branch's tip.
     *
     * @param pack a Git pack in base64, with what the caller lacks of it
     */
    public record Work(String repository, String commit, String base, int round, String pack) {}

    private Project projectOf(Card card) throws IOException {
        String repository = worktrees.policyOf(card).repository();
        if (repository == null) {
            throw new Refusal(
                    Refusal.Reason.NO_CHANGE,
                    "The board " + card.board() + " has no repository, so its cards have no code.");
        }
        return repositories.open(repository);
    }

    /** {@code known} are commits that the caller has. */
    public Work checkOut(Card card, List<String> known) throws IOException {
        Project project = projectOf(card);
        if (card.launched() && !card.atGate()) {
            throw new Refusal(
                    Refusal.Reason.CLAIMED,
                    "An agent is working on " + card.describe()
                            + ". Stop it first, with 'workboard stop': its work is kept.");
        }
        String tip = repositories.fetch(project);
        return worktrees.locked(card.id(), () -> {
            boolean inFolder = card.worktree() != null
                    && card.worktree().state() == CardWorktree.State.IN_USE
                    && !card.launched()
                    && !CardWorktrees.hasLanded(card)
                    && worktrees.isCurrent(project, card);
            // This comes first, since capturing a worktree clears the scratch folders of its store.
            CapturedCommit work = inFolder ? unsubmitted(project, card) : submitted(card, tip);
            try (ScratchRepository scratch = ScratchRepository.beside(
                    inFolder ? worktrees.of(project, card.id()).store() : project.copy())) {
                BareRepository store = scratch.repository();
                String commit = work.changesNothing(store)
                        ? work.base()
                        : store.commit(work.commit(), work.base(), requireNonNullElse(work.message(), card.title()));
                Path file = Files.createTempFile(store.folder, "pack", null);
                new Packs(store)
                        .write(
                                file,
                                List.of(commit),
                                onBranch(project, known, tip).stream().toList());
                if (Files.size(file) > LARGEST_PACK) {
                    throw new Refusal(
                            Refusal.Reason.REPOSITORY,
                            "Your checkout lacks more than " + (LARGEST_PACK >> 20) + " MiB of "
                                    + project.settings().branch() + ". Pull that branch first.");
                }
                if (inFolder) {
                    // The folder need not be kept for this work once the caller's version has taken its place.
                    worktrees.of(project, card.id()).store().keep(HandIn.HANDED_IN, work.commit());
                }
                return new Work(
                        project.name(),
                        commit,
                        work.base(),
                        card.change() == null ? 0 : card.change().round(),
                        Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
            }
        });
    }

    private CapturedCommit submitted(Card card, String tip) throws IOException {
        CardChange change = card.change();
        if (change == null || change.snapshot() == null || change.state() == CardChange.State.LANDED) {
            return new CapturedCommit(tip, tip, null, List.of(), List.of(), List.of());
        }
        GateEvent.ChangeCommitted committed = worktrees.reader().latest(card);
        return new CapturedCommit(
                committed.commit(), committed.base(), committed.message(), List.of(), List.of(), List.of());
    }

    /** What a stopped worker has left is screened as a submission is, and the files that look like secrets stay behind. */
    private CapturedCommit unsubmitted(Project project, Card card) throws IOException {
        Worktree worktree = worktrees.of(project, card.id());
        BareRepository store = worktree.store();
        CapturedCommit work = worktrees.capture(
                project, card, requireNonNull(card.worktree()).placement().base());
        List<FileChange> changes = store.changes(work.base(), work.commit());
        try {
            List<TreeEntry> withheld =
                    Screening.withheld(project, changes, Screening.flagsOf(project, worktree, work, changes));
            return new CapturedCommit(
                    store.commit(store.edited(work.commit(), withheld), work.base(), null),
                    work.base(),
                    work.message(),
                    List.of(),
                    List.of(),
                    List.of());
        } catch (UnusableChange e) {
            throw new Refusal(Refusal.Reason.CHANGE_REFUSED, String.valueOf(e.getMessage()));
        }
    }

    /** Returns the first of some commits that the card's target branch has. */
    public Optional<String> mergeBase(Card card, List<String> commits) throws IOException {
        Project project = projectOf(card);
        return onBranch(project, commits, repositories.fetch(project));
    }

    private static Optional<String> onBranch(Project project, List<String> commits, String tip) throws IOException {
        List<String> present = project.copy()
                .git
                .with(Map.of("GIT_NO_LAZY_FETCH", "1"))
                .reading(commits.stream().map(commit -> commit + "\n").collect(joining()))
                .run("cat-file", "--batch-check=%(objecttype) %(objectname)")
                .lines()
                .filter(line -> line.startsWith("commit "))
                .map(line -> line.substring("commit ".length()))
                .toList();
        for (String commit : present) {
            if (project.copy().isAncestor(commit, tip)) {
                return Optional.of(commit);
            }
        }
        return Optional.empty();
    }

    /** Screens the branch in a bundle, and returns the command that submits it. It returns nothing if that is the round which is at the gate already. */
    public Optional<SubmitCommit> submission(
            Card card, Target target, byte[] bundle, @Nullable String summary, @Nullable Long afterRound)
            throws IOException {
        Project project = projectOf(card);
        String tip = repositories.fetch(project);
        try (ScratchRepository scratch = ScratchRepository.beside(project.copy())) {
            BareRepository store = scratch.repository();
            String head = new Packs(store).readForeign(bundle);
            String base = store.git.attempt("merge-base", head, tip).output().strip();
            if (base.isEmpty()) {
                throw Refusal.invalid(
                        "bundle",
                        "The bundle's branch shares no history with "
                                + project.settings().branch() + ".");
            }
            repositories.obtainBase(project, base);
            GateEvent.ChangeCommitted present =
                    card.atGate() ? requireNonNull(card.change()).committed() : null;
            if (present != null
                    && present.base().equals(base)
                    && repositories.obtain(project, present)
                    && store.treeOf(present.commit()).equals(store.treeOf(head))) {
                return Optional.empty();
            }
            String message = BareRepository.chosenMessage(store.git, base, head)
                    .map(SecretPatterns::erasedFrom)
                    .orElse(null);
            CapturedCommit work = new CapturedCommit(
                    store.commit(head, base, message), base, message, List.of(), List.of(), List.of());
            List<Flag> flags = Screening.flagsOf(project, store, work);
            List<Flag> secrets = flags.stream()
                    .filter(flag -> flag.kind() == Flag.Kind.SECRET)
                    .toList();
            if (!secrets.isEmpty()) {
                throw new UnusableChange(
                        CardChange.ReturnCause.SCREENED,
                        Flag.describe(secrets) + " Nothing was stored. Take them out, and submit again.");
            }
            return Optional.of(new SubmitCommit(
                    target,
                    afterRound,
                    project.name(),
                    summary,
                    CommitMessage.of(null, message, card.title(), summary),
                    work.commit(),
                    base,
                    HandIn.bundle(store, work.commit(), base),
                    work.changesNothing(store),
                    project.protectedFilesIn(store, base, work.commit()),
                    Flag.bounded(flags),
                    Values.without(store.authorsOf(head, List.of(base)), GitIdentity.WORKBOARD.toString()::equals)));
        } catch (UnusableChange e) {
            throw new Refusal(Refusal.Reason.CHANGE_REFUSED, String.valueOf(e.getMessage()));
        }
    }
}
