package dev.workboard.delivery.change;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.worktree.Exclusions;
import dev.workboard.delivery.worktree.Snapshot;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.repository.GeneratedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a card's worktree holds, as one commit in the worktree's own store.
 *
 * @param message what the worker wrote in its own commits
 * @param unresolved the paths that are still in conflict
 * @param leftOut what the folder has and the commit has not, because the setup or the checks write it
 */
record CapturedCommit(
        String commit,
        String base,
        @Nullable String message,
        List<String> unresolved,
        List<Flag> flags,
        List<String> leftOut) {
    private static final int LEFT_OUT_NAMED = 20;

    /** Returns a commit that was stored earlier as work. */
    static CapturedCommit stored(BareRepository repository, GateEvent.ChangeCommitted committed) throws IOException {
        String message = committed.message() == null
                ? null
                : BareRepository.chosenMessage(repository.git, committed.base(), committed.commit())
                        .orElse(null);
        return new CapturedCommit(committed.commit(), committed.base(), message, List.of(), List.of(), List.of());
    }

    static CapturedCommit capture(Worktree worktree, String base, List<String> conflicts, Exclusions exclusions)
            throws IOException {
        Snapshot snapshot = worktree.snapshot(base, conflicts, exclusions);
        BareRepository store = worktree.store();
        List<Flag> flags = new ArrayList<>(snapshot.flags());
        List<TreeEntry> restored = exclusions.generated().rewritten().isEmpty()
                ? List.of()
                : undoRewrites(store.changes(base, snapshot.tree()), exclusions.generated(), flags);
        String message =
                snapshot.message() == null ? null : SecretPatterns.erasedFrom(Text.cut(snapshot.message(), 20_000));
        return new CapturedCommit(
                store.commit(store.edited(snapshot.tree(), restored), base, message),
                base,
                message,
                snapshot.unresolved(),
                flags,
                Stream.concat(
                                restored.stream().map(entry -> entry.path().toString()),
                                exclusions.generated().untracked().stream()
                                        .filter(path ->
                                                Files.exists(worktree.folder().resolve(path))))
                        .limit(LEFT_OUT_NAMED)
                        .toList());
    }

    /**
     * Returns the entries that undo what the setup and the checks have rewritten. A file that differs from their version may also hold the
     * worker's edit, so it stays and is flagged.
     */
    private static List<TreeEntry> undoRewrites(List<FileChange> changes, GeneratedFiles generated, List<Flag> flags) {
        List<TreeEntry> restored = new ArrayList<>();
        for (FileChange change : changes) {
            String path = change.path().toString();
            if (generated
                    .rewritten()
                    .contains(new GeneratedFiles.Rewritten(path, change.after().object()))) {
                restored.add(change.before());
            } else if (generated.rewritten().stream()
                    .anyMatch(file -> file.path().equals(path))) {
                flags.add(new Flag(Flag.Kind.GENERATED, path));
            }
        }
        return restored;
    }

    boolean changesNothing(BareRepository store) throws IOException {
        return store.treeOf(commit).equals(store.treeOf(base));
    }
}
