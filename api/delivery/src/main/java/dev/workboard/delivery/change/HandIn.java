package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.EndUnneeded;
import dev.workboard.command.gate.RecordCommit;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.command.gate.ReturnScreened;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.BlobReader;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.LargeFiles;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.git.Submodules;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.worktree.Snapshot;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.WorktreeEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a submission into its round's commit in the log. Every change comes this way, wherever it was made: it is committed in its
 * worktree's own store, screened there, and only then recorded.
 */
public record HandIn(Repositories repositories, CardWorktrees worktrees, Writer writer) {
    /** The name under which a worktree's store keeps the commit that was last handed in. */
    static final String HANDED_IN = "handed-in";

    /** A change goes into the log, so that every node can get it. */
    public static final int LARGEST_BUNDLE = 16 << 20;

    /** Whether a change that is being checked still needs its commit, or the files that a person has agreed to. */
    public static boolean isDue(CardChange change) {
        return change.state() == CardChange.State.CHECKING && (change.commit() == null || change.withholdsFiles());
    }

    public void run(ChangeRound round) throws IOException {
        worktrees.locked(round.cardId(), () -> {
            Card card = worktrees.read(round.cardId());
            if (card != null && round.isAt(card, CardChange.State.CHECKING) && isDue(requireNonNull(card.change()))) {
                try {
                    handIn(repositories.open(requireNonNull(card.change().repository())), card, card.change());
                } catch (UnusableChange returned) {
                    send(new ReturnChange(
                            round, CardChange.State.CHECKING, returned.why, String.valueOf(returned.getMessage())));
                }
            }
            return true;
        });
    }

    private void handIn(Project project, Card card, CardChange change) throws IOException, UnusableChange {
        boolean current = worktrees.isCurrent(project, card);
        if (change.withholdsFiles()) {
            addWithheldFiles(project, card, requireNonNull(change.committed()), current);
        } else if (current && requireNonNull(card.worktree()).state() != CardWorktree.State.KEPT) {
            handInWorktree(project, card, change);
        } else if (card.worktree() == null
                ? card.launchToken() != null && change.snapshot() == null && change.round() == 1
                : card.worktree().state() == CardWorktree.State.IN_USE) {
            throw lost(card);
        } else {
            handInWithoutWorktree(project, card, change);
        }
    }

    private UnusableChange lost(Card card) {
        worktrees.record(card.id(), null, new WorktreeEvent.WorktreeLost());
        return new UnusableChange(
                CardChange.ReturnCause.LOST,
                "The worktree was lost before its content could be committed, so the work of the last run must be done again.");
    }

    private void handInWorktree(Project project, Card card, CardChange change) throws IOException, UnusableChange {
        Worktree worktree = worktrees.of(project, card.id());
        BareRepository store = worktree.store();
        CardWorktree known = requireNonNull(card.worktree());
        CapturedCommit work;
        try {
            work = worktrees.capture(project, card, known.placement().base());
        } catch (Snapshot.Unusable e) {
            throw new UnusableChange(
                    CardChange.ReturnCause.UNUSABLE, "Git cannot commit the worktree: " + e.getMessage());
        }
        if (!work.unresolved().isEmpty()) {
            throw new UnusableChange(
                    CardChange.ReturnCause.CONFLICT,
                    "The change still has conflicts in " + Text.some(work.unresolved(), 50)
                            + ". Resolve them, and mark each file with git add or git rm.");
        }
        List<FileChange> changes = store.changes(work.base(), work.commit());
        byte[] bundle = bundle(store, work.commit(), work.base());
        List<Flag> flags = Stream.concat(
                        Screening.flagsOf(project, worktree, work, changes).stream(), known.flags().stream())
                .toList();
        if (changes.isEmpty()
                && flags.isEmpty()
                && change.submission().summary() != null
                && worktrees.isScheduled(card.id())) {
            send(new EndUnneeded(ChangeRound.of(card)));
            return;
        }
        if (!change.findings().screened().containsAll(Flag.bounded(flags))) {
            send(new ReturnScreened(ChangeRound.of(card), Flag.bounded(flags)));
            return;
        }
        store.keep(HANDED_IN, work.commit());
        List<TreeEntry> withheld = Screening.withheld(project, changes, flags);
        String commit = withheld.isEmpty()
                ? work.commit()
                : store.commit(store.edited(work.commit(), withheld), work.base(), work.message());
        record(
                project,
                store,
                card,
                new CapturedCommit(commit, work.base(), work.message(), List.of(), flags, work.leftOut()),
                withheld.isEmpty() ? bundle : bundle(store, commit, work.base()),
                withheld.isEmpty() ? null : work.commit());
    }

    /** Nothing has run since the last round, or nothing at all. So the change is that round's again, or empty. */
    private void handInWithoutWorktree(Project project, Card card, CardChange change)
            throws IOException, UnusableChange {
        try (ScratchRepository scratch = ScratchRepository.beside(project.copy())) {
            BareRepository store = scratch.repository();
            Optional<GateEvent.ChangeCommitted> last = storedEarlier(project, change);
            CapturedCommit work;
            if (last.isPresent()) {
                CapturedCommit stored = CapturedCommit.stored(store, last.get());
                work = new CapturedCommit(
                        stored.commit(),
                        stored.base(),
                        stored.message(),
                        List.of(),
                        Values.without(last.get().flags(), flag -> flag.kind() == Flag.Kind.UNCHANGED),
                        List.of());
            } else {
                String tip = repositories.fetch(project);
                work = new CapturedCommit(store.commit(tip, tip, null), tip, null, List.of(), List.of(), List.of());
            }
            record(project, store, card, work, bundle(store, work.commit(), work.base()), null);
        }
    }

    private void addWithheldFiles(Project project, Card card, GateEvent.ChangeCommitted partial, boolean current)
            throws IOException, UnusableChange {
        String whole = requireNonNull(partial.withheld());
        BareRepository store = current ? worktrees.of(project, card.id()).store() : null;
        if (store == null || !store.has(whole)) {
            throw lost(card);
        }
        Screening.requireSubmodules(
                project, new Submodules(project.remote()).of(store, whole), store.changes(partial.base(), whole));
        String message =
                BareRepository.chosenMessage(store.git, partial.base(), whole).orElse(null);
        record(
                project,
                store,
                card,
                new CapturedCommit(whole, partial.base(), message, List.of(), partial.flags(), partial.leftOut()),
                bundle(store, whole, partial.base()),
                null);
    }

    private Optional<GateEvent.ChangeCommitted> storedEarlier(Project project, CardChange change) throws IOException {
        CardChange.Snapshot last = change.snapshot();
        return last != null && repositories.obtain(project, last.committed())
                ? Optional.of(last.committed())
                : Optional.empty();
    }

    static byte[] bundle(BareRepository store, String commit, String base) throws IOException, UnusableChange {
        Optional<byte[]> bundle = new Packs(store).bundle(commit, base, LARGEST_BUNDLE);
        if (bundle.isEmpty()) {
            Map<String, Long> sizes = new HashMap<>();
            BlobReader.each(
                    store,
                    store.changes(base, commit).stream()
                            .map(FileChange::after)
                            .filter(TreeEntry::isFile)
                            .toList(),
                    (file, content, size) -> sizes.put(file.path().toString(), size));
            throw new UnusableChange(
                    CardChange.ReturnCause.UNUSABLE,
                    "The change takes more than " + (LARGEST_BUNDLE >> 20)
                            + " MiB. Remove the large files, or have Git ignore them. The largest are "
                            + Text.some(
                                    sizes.keySet().stream()
                                            .sorted(Comparator.comparing((String path) -> sizes.getOrDefault(path, 0L))
                                                    .reversed())
                                            .toList(),
                                    3)
                            + ".");
        }
        return bundle.get();
    }

    /** Large files go to the remote now, since the log does not hold them and this node may be gone when the change lands. */
    private void record(
            Project project,
            BareRepository store,
            Card card,
            CapturedCommit work,
            byte[] bundle,
            @Nullable String withheld)
            throws IOException {

        LargeFiles.copy(LargeFiles.push(store, work.base(), work.commit()), store, project.copy().folder);
        List<Flag> flags = new ArrayList<>(work.flags());
        Resubmission.sentBackBy(store, requireNonNull(card.change()), work)
                .ifPresent(reviewer -> flags.add(new Flag(Flag.Kind.UNCHANGED, reviewer)));

        send(new RecordCommit(
                ChangeRound.of(card),
                work.commit(),
                work.base(),
                bundle,
                work.changesNothing(store),
                project.protectedFilesIn(store, work.base(), work.commit()),
                CommitMessage.of(card, work.message()),
                Flag.bounded(flags),
                work.leftOut(),
                withheld,
                withheld == null && Resubmission.keepsPatch(store, card.change(), work)));
    }

    private void send(Command<?> command) {
        writer.send(command, Repositories.ACTOR).join();
    }
}
