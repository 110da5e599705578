package dev.workboard.runner;

import dev.workboard.delivery.check.CheckSuite;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.GitSettings;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.worktree.FolderPool;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.fleet.Sync;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * The folders in which a runner checks. A commit that is checked may hold hidden tests, or may never land, so its files and its objects last
 * only as long as its check. The clone that spares downloads gets nothing but the branch and the submodules, and no worker borrows from it.
 */
final class CheckFolders {
    interface Use<T> {
        T in(Worktree worktree, Layout layout) throws IOException;
    }

    private final CodeClient server;
    private final Map<String, String> environment;
    private final Path clones;
    private final Path root;
    private final FolderPool folders = new FolderPool();
    private final Map<Path, Object> locks = new ConcurrentHashMap<>();

    CheckFolders(CodeClient server, DataFolder data, Settings settings, Map<String, String> environment) {
        this.server = server;
        this.environment = environment;
        clones = data.path().resolve("runner-check-clones");
        root = settings.workFolderIn(data).resolve("checks");
    }

    /** Ends and removes what a runner left when it was killed. */
    void recover() throws IOException {
        Folders.list(root).forEach(CheckSuite::endLeftovers);
        Folders.remove(root);
        BareRepository.unlock(clones);
    }

    /** Fetches an order's commit, and lends an empty folder for it for as long as that is used. The folders' names come again, since some build caches depend on the path. */
    <T> T lend(Sync.CheckOrder order, BooleanSupplier wanted, Use<T> use) throws IOException {
        String name = SessionKey.part(order.repository());
        Path cloneFolder = clones.resolve(name + ".git");
        Object lock = locks.computeIfAbsent(cloneFolder, key -> new Object());
        BareRepository clone;
        List<String> known;
        synchronized (lock) {
            clone = BareRepository.open(cloneFolder, GitSettings.verbatim(environment, ""), null);
            known = KnownCommits.of(clone);
        }
        try (ScratchRepository scratch = ScratchRepository.beside(clone)) {
            Layout layout = server.download(scratch.repository(), order.runId(), known, wanted);
            synchronized (lock) {
                keepBranch(scratch.repository(), clone, order.base(), layout);
            }
            BareRepository lender = clone.borrower(
                    scratch.repository().folder, GitSettings.verbatim(environment, layout.excludes()), null);
            try (FolderPool.Loan loan = folders.lendFirst(number -> root.resolve(name + "+" + number))) {
                Worktree worktree = new Worktree(lender, loan.folder());
                try {
                    return use.in(worktree, layout);
                } finally {
                    worktree.discard();
                }
            }
        }
    }

    private static void keepBranch(BareRepository scratch, BareRepository clone, String base, Layout layout)
            throws IOException {
        List<String> known = KnownCommits.of(clone);
        List<String> worthKeeping = KnownCommits.in(base, layout);
        if (!known.containsAll(worthKeeping)) {
            Path pack = scratch.folder.resolve("branch.pack");
            new Packs(scratch).write(pack, worthKeeping, known);
            new Packs(clone).read(pack, scratch.shallow());
            KnownCommits.note(clone, base, layout);
        }
    }
}
