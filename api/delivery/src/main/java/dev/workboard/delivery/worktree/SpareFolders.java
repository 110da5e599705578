package dev.workboard.delivery.worktree;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.workboard.delivery.git.Folders;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.workers.isolation.FolderTree;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/**
 * Keeps the folders of cards that have landed, so that the next cards' worktrees need only the files that differ. A spare folder holds nothing
 * but a commit of the branch, and the copy of a setup's result, which is made right again before anybody uses it.
 */
public final class SpareFolders {
    private static final int MOST = 8;
    private static final String READY = "spare";

    private final Path workFolder;
    private final FolderPool pool = new FolderPool();

    public SpareFolders(Path workFolder) {
        this.workFolder = workFolder;
    }

    /** Makes a worktree hold a commit of the branch and nothing else. */
    public interface Cleaning {
        void reset(Worktree worktree) throws IOException;
    }

    private List<Path> foldersOf(String repository) {
        return IntStream.range(0, MOST)
                .mapToObj(number -> workFolder.resolve("spare-" + SessionKey.part(repository) + "+" + number))
                .toList();
    }

    private static boolean isReady(Path folder) throws IOException {
        return Worktree.stampOf(folder).equals(READY);
    }

    /** Takes over a worktree that holds nobody's work, or removes it if there are enough. */
    public void add(String repository, Worktree used, Cleaning cleaning) throws IOException {
        for (Path folder : foldersOf(repository)) {
            try (FolderPool.Loan loan = pool.lend(folder).orElse(null)) {
                if (loan != null && !isReady(folder)) {
                    keep(used, new Worktree(used.lender(), folder), cleaning);
                    return;
                }
            }
        }
        used.discard();
    }

    private static void keep(Worktree used, Worktree spare, Cleaning cleaning) throws IOException {
        try {
            spare.discard();
            used.setupFiles().noteUsed();
            move(used, spare);
            sweep(
                    spare.folder(),
                    spare.setupFiles().paths().stream()
                            .map(spare.folder()::resolve)
                            .toList());
            cleaning.reset(spare);
            spare.stamp(READY);
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            LoggerFactory.getLogger(SpareFolders.class).debug("The folder {} is not used again", used.folder(), e);
            used.discard();
            spare.discard();
        }
    }

    /**
     * Gives a worktree's files, with what is known of them, to one that has none. The folder itself does not move, since somebody's shell may
     * still be in it.
     */
    private static void move(Worktree from, Worktree to) throws IOException {
        Path store = Files.createDirectories(Worktree.storeOf(to.folder()));
        for (String part : List.of(Worktree.SETUP, Worktree.INDEX)) {
            Path known = Worktree.storeOf(from.folder()).resolve(part);
            if (Files.exists(known)) {
                Folders.remove(store.resolve(part));
                Files.move(known, store.resolve(part));
            }
        }
        Files.createDirectories(to.folder());
        for (Path child : FolderTree.open(from.folder())) {
            Files.move(child, to.folder().resolve(child.getFileName()));
        }
        from.discard();
    }

    /** Removes what Git's own cleaning does not see: repositories inside tracked folders, and pipes and sockets. */
    private static void sweep(Path folder, List<Path> spared) throws IOException {
        for (Path path : FolderTree.open(folder)) {
            BasicFileAttributes kind = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
            if (kind.isOther() || path.getFileName().toString().equalsIgnoreCase(".git")) {
                Folders.remove(path);
            } else if (kind.isDirectory() && !spared.contains(path)) {
                sweep(path, spared);
            }
        }
    }

    /** Moves a spare folder's files into a worktree that has none yet, if there is one. */
    public void moveInto(String repository, Worktree empty) throws IOException {
        for (Path folder : foldersOf(repository)) {
            try (FolderPool.Loan loan = pool.lend(folder).orElse(null)) {
                if (loan != null && isReady(folder)) {
                    Worktree spare = new Worktree(empty.lender(), folder);
                    spare.stamp("");
                    move(spare, empty);
                    return;
                }
            }
        }
    }

    /** Removes a repository's spare folders, with whatever workers have left in their copies of a setup's result. */
    public void discard(String repository) throws IOException {
        for (Path folder : foldersOf(repository)) {
            pool.removeWhenFree(folder, () -> {
                Folders.remove(Worktree.storeOf(folder));
                Folders.remove(folder);
            });
        }
    }
}
