package dev.workboard.forge.pull;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.NoteForgeEvent;
import dev.workboard.command.gate.RestartChecks;
import dev.workboard.command.gate.TakeUpCommits;
import dev.workboard.delivery.change.HandIn;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.repository.AcceptanceFiles;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PullRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the commits that a person has pushed to a pull request's branch into the card's change. {@code store} has that branch. */
record PersonsCommits(Turn turn, Card card, PullRequest known, BareRepository store) {
    private static final int DIFF_SHOWN = 12_000;

    void takeUp(String head) throws IOException {
        GateEvent.ChangeCommitted ours =
                requireNonNull(requireNonNull(card.change()).committed());
        String tip = turn.repositories().fetch(turn.project());
        String theirBase = store.git.run("merge-base", head, tip);
        Optional<String> last = lastOwnIn(head);
        // Both sides are put on the newer of their bases, so that what came in from the target branch is nobody's
        // change.
        String base = store.isAncestor(theirBase, ours.base()) ? ours.base() : theirBase;
        Merge rebased = Merge.apply(store, ours.commit(), ours.base(), base);
        String since = last.orElse(theirBase);
        Merge both =
                Merge.apply(store, store.commit(head, since, null), since, store.commit(rebased.tree(), base, null));
        boolean sameRound =
                known.push().round() == requireNonNull(card.change()).round();
        boolean hidesTests = AcceptanceFiles.of(card, turn.repositories()).hidden();
        boolean merges = rebased.clean() && both.clean() && last.isPresent();
        if (merges && both.tree().equals(rebased.tree())) {
            // The commits change nothing of their own, as when the branch was only brought up to date.
            turn.send(new NoteForgeEvent(card.id(), new ForgeEvent.CommitsTakenUp(head, sameRound)));
            turn.send(new RestartChecks(ChangeRound.of(card)));
        } else if (merges && (hidesTests || !sameRound)) {
            record(head, sameRound, both.tree(), base, null);
        } else {
            record(
                    head,
                    true,
                    hidesTests ? withoutHiddenTests(head, theirBase) : head,
                    theirBase,
                    sameRound ? null : conflict(ours));
        }
    }

    /** Returns the latest head that the change holds already. There is none if the person has rewritten the branch. */
    private Optional<String> lastOwnIn(String head) throws IOException {
        Optional<String> last = Optional.empty();
        for (PullRequest.Head own : known.heads()) {
            last = store.has(own.commit()) && store.isAncestor(own.commit(), head) ? Optional.of(own.commit()) : last;
        }
        return last;
    }

    private String withoutHiddenTests(String head, String base) throws IOException {
        Set<String> hidden =
                AcceptanceFiles.of(card, turn.repositories()).contents().keySet();
        return store.edited(
                head,
                store.changes(head, base).stream()
                        .filter(file -> hidden.contains(file.path().toString()))
                        .map(FileChange::after)
                        .toList());
    }

    private String conflict(GateEvent.ChangeCommitted ours) throws IOException {
        return "A person has pushed commits to the pull request that do not merge with your last round. Your worktree now has the person's version."
                + " Keep what they did, and make again what your last round had changed. That round was:\n\n"
                + Text.cut(store.git.run("diff-tree", "-r", "-p", ours.base(), ours.commit()), DIFF_SHOWN);
    }

    private void record(String head, boolean exactly, String tree, String base, @Nullable String conflict)
            throws IOException {
        String commit = store.commit(tree, base, null);
        byte[] bundle = new Packs(store)
                .bundle(commit, base, HandIn.LARGEST_BUNDLE)
                .orElseThrow(
                        () -> new IOException("The commits that a person has pushed to the pull request take more than "
                                + (HandIn.LARGEST_BUNDLE >> 20)
                                + " MiB, so Workboard cannot check them. Merge it on the forge."));
        List<String> authors = store.authorsOf(head, List.of(lastOwnIn(head).orElse(base), base));
        turn.send(new TakeUpCommits(
                ChangeRound.of(card),
                head,
                exactly,
                commit,
                base,
                bundle,
                turn.project().protectedFilesIn(store, base, commit),
                authors,
                conflict));
    }
}
