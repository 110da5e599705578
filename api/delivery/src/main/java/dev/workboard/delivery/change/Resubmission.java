package dev.workboard.delivery.change;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Merge;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.GateEvent;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Compares new work with what earlier rounds of its change were. */
final class Resubmission {
    private Resubmission() {}

    /** Returns who has asked for changes to this very work, if somebody has. */
    static Optional<String> sentBackBy(BareRepository store, CardChange change, CapturedCommit work)
            throws IOException {
        for (CardChange.Return earlier : change.returns()) {
            String commit = earlier.commit();
            if (earlier.cause() == CardChange.ReturnCause.CHANGES_REQUESTED && commit != null && store.has(commit)) {
                Merge rejected = Merge.apply(store, commit, store.git.run("rev-parse", commit + "^"), work.base());
                if (rejected.tree().equals(store.treeOf(work.commit()))) {
                    return Optional.ofNullable(earlier.by());
                }
            }
        }
        return Optional.empty();
    }

    /**
     * Whether the work only resolves the conflict for which an approved round was returned. It must differ from Git's own merge in none but the
     * conflicting files, and add and remove the very same lines.
     */
    static boolean keepsPatch(BareRepository store, CardChange change, CapturedCommit work) throws IOException {
        CardChange.Turn turn = change.turn();
        CardChange.Snapshot last = change.snapshot();
        if (turn == null
                || turn.approvals().isEmpty()
                || last == null
                || last.round() != turn.round()
                || !store.has(last.committed().commit())) {
            return false;
        }
        GateEvent.ChangeCommitted approved = last.committed();
        Merge merge = Merge.apply(store, approved.commit(), approved.base(), work.base());
        return store.changes(merge.tree(), work.commit()).stream()
                        .allMatch(file -> merge.conflicts().contains(file.path().toString()))
                && patch(store, approved.base(), approved.commit()).equals(patch(store, work.base(), work.commit()));
    }

    /** Returns a diff without its context and its positions, which the branch's own changes move. */
    private static List<String> patch(BareRepository store, String base, String commit) throws IOException {
        return Pattern.compile("\n")
                .splitAsStream(String.join(
                        "\0",
                        store.git.records(
                                "diff-tree",
                                "-r",
                                "-p",
                                "-U0",
                                "--binary",
                                "--no-renames",
                                "--ignore-submodules=none",
                                base,
                                commit)))
                .filter(line -> !line.startsWith("index "))
                .map(line -> line.startsWith("@@") ? "@@" : line)
                .toList();
    }
}
