package dev.workboard.runner;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.GitSettings;
import dev.workboard.delivery.worktree.Exclusions;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.Snapshot;
import dev.workboard.delivery.worktree.VerbatimFiles;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.table.RunnerRunTable.Code;
import dev.workboard.workers.fleet.Sync;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A runner's clones and worktrees. The clones only spare it downloads. A worktree is removed once the server has its work, and is otherwise
 * kept: for the card's next run here if that starts from the same files, and at most until the card has landed.
 */
final class RunnerWorktrees {
    private static final Logger LOG = LoggerFactory.getLogger(RunnerWorktrees.class);

    /** A worktree that is checked out for a run. */
    record Lent(Worktree worktree, Layout layout) {}

    private final CodeClient server;
    private final Map<String, String> environment;
    private final Path clonesFolder;
    private final Path work;
    private final KeptWork kept;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    RunnerWorktrees(CodeClient server, DataFolder data, Settings settings, Map<String, String> environment) {
        this.server = server;
        this.environment = environment;
        clonesFolder = data.path().resolve("runner-clones");
        work = settings.workFolderIn(data);
        kept = new KeptWork(work.resolve("runner-kept"));
    }

    /** A card's runs get the same folder, since agents find their sessions by it. */
    Path folderOf(Sync.Start start) {
        return work.resolve((start.reviews() ? "runner-review-" : "runner-")
                + SessionKey.part(start.cardId().value()));
    }

    /** Deals with the folders that a runner left when it was killed. Only those in which a worker had begun hold anything. */
    void recover() throws IOException {
        BareRepository.unlock(clonesFolder);
        for (Path folder : Folders.list(work)) {
            if (folder.getFileName().toString().startsWith("runner-") && !folder.equals(kept.folder())) {
                if (Worktree.stampOf(folder).isEmpty()) {
                    Worktree.remove(folder);
                } else {
                    kept.add(folder);
                }
            }
        }
    }

    Lent checkOut(Sync.Start start, Code code, BooleanSupplier wanted) throws IOException {
        Path cloneFolder = clonesFolder.resolve(SessionKey.part(code.repository()) + ".git");
        Layout layout;
        synchronized (locks.computeIfAbsent(code.repository(), name -> new Object())) {
            BareRepository clone = BareRepository.open(cloneFolder, GitSettings.verbatim(environment, ""), null);
            layout = server.download(clone, start.runId(), KnownCommits.of(clone), wanted);
            KnownCommits.note(clone, code.base(), layout);
        }
        GitSettings settings = GitSettings.verbatim(environment, layout.excludes());
        Worktree worktree = new Worktree(BareRepository.open(cloneFolder, settings, null), folderOf(start));
        worktree.discard();
        if (start.reviews()) {
            worktree.reset(layout);
            worktree.leaveOutAgentFiles();
            return new Lent(worktree, layout);
        }
        String stamp =
                KeptWork.stamp(start.cardId(), code.base(), worktree.store().treeOf(layout.files()));
        if (!kept.restore(stamp, worktree.folder())) {
            worktree.reset(layout);
            worktree.stamp(stamp);
        }
        return new Lent(worktree, layout);
    }

    /** Sends all that the folder holds, committed or not, as one commit on the base. It returns whether the server now has all that is there. */
    boolean handIn(Sync.Start start, Code code, Lent lent, BooleanSupplier wanted) throws IOException {
        Worktree worktree = lent.worktree;
        List<String> conflicts = lent.layout.conflicts().stream()
                .map(side -> side.path().toString())
                .distinct()
                .toList();
        Snapshot snapshot = worktree.snapshot(code.base(), conflicts, Exclusions.NONE);
        String commit = worktree.store()
                .commit(
                        new VerbatimFiles(worktree).withUntouchedRestored(snapshot.tree(), lent.layout, code.base()),
                        code.base(),
                        null);
        Sync.Change change = new Sync.Change(
                commit,
                snapshot.message() == null ? null : Text.cut(snapshot.message(), 20_000),
                snapshot.unresolved().stream().limit(Flag.MOST).toList(),
                subjects(snapshot, Flag.Kind.NESTED_REPOSITORY),
                subjects(snapshot, Flag.Kind.SUBMODULE_EDIT));
        server.upload(worktree.store(), start, code.base(), change, wanted);
        return change.submoduleEdits().isEmpty();
    }

    private static List<String> subjects(Snapshot snapshot, Flag.Kind kind) {
        return snapshot.flags().stream()
                .filter(flag -> flag.kind() == kind)
                .map(Flag::subject)
                .limit(Flag.MOST)
                .toList();
    }

    /** Ends a run's use of its worktree. */
    void release(Lent lent, boolean holdsWork) {
        Path folder = lent.worktree.folder();
        try {
            if (holdsWork && lent.worktree.exists()) {
                LOG.warn("The server does not have all the work in {}. It is kept in {}.", folder, kept.add(folder));
            } else {
                lent.worktree.discard();
            }
        } catch (IOException e) {
            LOG.warn("The folder {} was not cleared away: {}", folder, e.getMessage());
        }
    }

    /** Removes the work that was kept for cards which have landed since. It is tried again at the next call. */
    void discardLanded() {
        try {
            List<CardId> cards = kept.cards();
            if (!cards.isEmpty()) {
                kept.discard(server.finished(cards));
            }
        } catch (IOException e) {
            LOG.debug("The work that is kept was not looked through: {}", e.getMessage());
        }
    }
}
