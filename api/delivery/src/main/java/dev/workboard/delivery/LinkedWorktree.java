package dev.workboard.delivery;

import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.Locks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The workspace of kind {@code worktree} that a card asks for on a board with no repository: a linked worktree of the person's own
 * repository, on a branch that is named after its folder. Nothing lands from it. It is taken in whatever state a worker, a person or a crash has left it.
 */
final class LinkedWorktree {
    private static final Logger LOG = LoggerFactory.getLogger(LinkedWorktree.class);
    private static final String BRANCH_LINE = "branch refs/heads/";

    /** Git fails to list a repository's worktrees while another is being added or removed, so each repository has a lock. */
    private static final LoadingCache<Path, Lock> LOCKS = Locks.byKey();

    /** What a repository has recorded of one of its worktrees. A detached one has a commit in place of a branch. */
    private record Registration(Path folder, String head, boolean detached) {}

    private final Path folder;
    private final String name;
    private final Git git;

    LinkedWorktree(Path folder) {
        this.folder = folder;
        name = folder.getFileName().toString();
        git = new Git(folder);
    }

    /** Makes the worktree, or takes up the one that an earlier run left, and returns the branch that it is on. */
    String prepare(Git checkout, String base) throws IOException {
        Path repository = repositoryOf(checkout);
        Lock lock = LOCKS.get(repository);
        Locks.acquire(lock);
        try {
            return prepare(checkout, repository, base);
        } finally {
            lock.unlock();
        }
    }

    private String prepare(Git checkout, Path repository, String base) throws IOException {
        if (Files.exists(folder) && !isWhole()) {
            repairOrMoveAside(checkout);
        }
        if (!Files.exists(folder)) {
            add(checkout, base);
        } else if (!repositoryOf(git).equals(repository)) {
            throw new IOException(folder + " holds this card's earlier work, from another repository; move it away");
        }
        // No other worker has this card, so a lock can only be that of one that was killed.
        Files.deleteIfExists(folder.resolve(git.run("rev-parse", "--git-path", "index.lock")));
        fillEmptySubmodules();
        String branch = git.run("branch", "--show-current");
        return branch.isEmpty() ? name : branch;
    }

    /** Git would also answer for a repository that merely lies above the folder, so the top level is compared. */
    private boolean isWhole() {
        try {
            git.run("rev-parse", "--verify", "HEAD");
            git.run("ls-files", "--", ".gitmodules"); // fails if the index is damaged
            return Files.isSameFile(folder, Path.of(git.run("rev-parse", "--show-toplevel")))
                    && Files.exists(folder.resolve(git.run("rev-parse", "--git-path", "index")));
        } catch (IOException damaged) {
            return false;
        }
    }

    private void repairOrMoveAside(Git checkout) throws IOException {
        try {
            checkout.run("worktree", "repair");
        } catch (IOException e) {
            LOG.debug("Git could not repair {}: {}", folder, e.getMessage());
        }
        if (!isWhole()) {
            Path aside = Files.createTempDirectory(folder.getParent(), "damaged-" + name + "-");
            Files.move(folder, aside.resolve(name));
            LOG.warn("The worktree {} was damaged, and is made anew. Its files are now in {}.", folder, aside);
        }
    }

    private void add(Git checkout, String base) throws IOException {
        Path real = Files.createDirectories(folder.getParent()).toRealPath().resolve(name);
        Optional<Registration> lost = registrations(checkout).stream()
                .filter(each -> each.folder.equals(real))
                .findFirst();
        if (lost.isPresent()) {
            checkout.run("worktree", "remove", "--force", "--force", real.toString());
        }
        String branch = lost.map(Registration::head).orElse(name);
        if (lost.isPresent() && lost.get().detached) {
            checkout.run("worktree", "add", "--detach", real.toString(), branch);
        } else if (!exists(checkout, branch)) {
            checkout.run("worktree", "add", "-b", unusedBranch(checkout), real.toString(), commitOf(checkout, base));
        } else if (isCheckedOut(checkout, branch)) {
            // A worker's commits would move the branch under the person who has it checked out.
            checkout.run("worktree", "add", "-b", unusedBranch(checkout), real.toString(), "refs/heads/" + branch);
        } else {
            checkout.run("worktree", "add", real.toString(), branch);
        }
    }

    private String unusedBranch(Git checkout) throws IOException {
        String branch = name;
        for (int number = 2; exists(checkout, branch); number++) {
            branch = name + "." + number;
        }
        return branch;
    }

    /** A submodule that is there already may hold work, and is left alone. One that cannot be fetched does not stop the run. */
    private void fillEmptySubmodules() {
        try {
            if (Files.exists(folder.resolve(".gitmodules"))) {
                for (String line : git.run("submodule", "status").lines().toList()) {
                    if (line.startsWith("-")) {
                        git.run(
                                "submodule",
                                "update",
                                "--init",
                                "--recursive",
                                "--",
                                line.substring(line.indexOf(' ') + 1));
                    }
                }
            }
        } catch (IOException e) {
            LOG.warn("The submodules of {} are incomplete: {}", folder, e.getMessage());
        }
    }

    /** Removes the worktree and the branches that were made for it, unless it or a submodule holds any work. */
    void removeIfUnused() throws IOException {
        Lock lock = LOCKS.get(repositoryOf(git));
        Locks.acquire(lock);
        try {
            removeUnlessItHoldsWork();
        } finally {
            lock.unlock();
        }
    }

    private void removeUnlessItHoldsWork() throws IOException {
        List<String> made = git.run("branch", "--list", "--format=%(refname:lstrip=2)", name, name + ".*")
                .lines()
                .filter(branch -> branch.startsWith(name))
                .toList();
        if (!isWhole() || hasChanges() || hasOwnCommits(made)) {
            return;
        }
        Git repository = new Git(repositoryOf(git));
        repository.run("worktree", "remove", "--force", folder.toString()); // submodules need the force
        for (String branch : made) {
            if (!isCheckedOut(repository, branch)) {
                repository.run("branch", "-D", branch);
            }
        }
    }

    /** A submodule's repository goes with the worktree, so its commits count unless they were pushed. */
    private boolean hasChanges() throws IOException {
        String status = "status --porcelain --ignored --untracked-files=all --ignore-submodules=none";
        return !git.run(status.split(" ")).isEmpty()
                || !git.run(
                                "submodule",
                                "foreach",
                                "--quiet",
                                "--recursive",
                                "git " + status
                                        + " && git rev-list --max-count=1 --all --reflog --not --remotes --tags")
                        .isEmpty();
    }

    /** Whether the worktree has been at a commit that is only on branches that it has had checked out, or on none. */
    private boolean hasOwnCommits(List<String> made) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("rev-list", "--max-count=1", "HEAD"));
        List<String> own = new ArrayList<>(made);
        own.add(git.run("branch", "--show-current"));
        made.forEach(branch -> arguments.add("refs/heads/" + branch));
        for (String entry : git.run("log", "--walk-reflogs", "--format=%H %gs", "HEAD", "--")
                .lines()
                .distinct()
                .toList()) {
            List<String> words = Arrays.asList(entry.split(" "));
            arguments.add(words.get(0));
            if (entry.contains(" checkout: moving from ")) {
                own.add(words.get(words.size() - 1));
            }
        }
        arguments.add("--not");
        own.stream()
                .filter(branch -> !branch.isEmpty())
                .distinct()
                .forEach(branch -> arguments.add("--exclude=" + branch));
        arguments.addAll(List.of("--branches", "--remotes", "--tags", "--"));
        return !git.run(arguments.toArray(String[]::new)).isEmpty();
    }

    private static List<Registration> registrations(Git repository) throws IOException {
        List<Registration> all = new ArrayList<>();
        for (String block : repository.run("worktree", "list", "--porcelain").split("\n\n", -1)) {
            Optional<String> branch = valueOf(block, BRANCH_LINE);
            Optional<String> head = branch.or(() -> valueOf(block, "HEAD ").filter(commit -> !commit.matches("0+")));
            valueOf(block, "worktree ")
                    .map(Path::of)
                    .ifPresent(path -> all.add(new Registration(
                            path,
                            head.orElse(String.valueOf(path.getFileName())),
                            branch.isEmpty() && head.isPresent())));
        }
        return all;
    }

    private static Optional<String> valueOf(String block, String label) {
        return block.lines()
                .filter(line -> line.startsWith(label))
                .map(line -> line.substring(label.length()))
                .findFirst();
    }

    private static boolean isCheckedOut(Git repository, String branch) throws IOException {
        return repository.run("worktree", "list", "--porcelain").lines().anyMatch((BRANCH_LINE + branch)::equals);
    }

    private static boolean exists(Git repository, String branch) throws IOException {
        return !repository.run("branch", "--list", branch).isEmpty();
    }

    private static String commitOf(Git checkout, String name) throws IOException {
        try {
            String printed = checkout.run("rev-parse", "--verify", "--end-of-options", name + "^{commit}");
            return printed.substring(printed.lastIndexOf('\n') + 1); // Git may print warnings first
        } catch (IOException e) {
            throw new IOException(checkout.folder() + " has no branch or commit " + name, e);
        }
    }

    private static Path repositoryOf(Git git) throws IOException {
        return git.folder().resolve(git.run("rev-parse", "--git-common-dir")).toRealPath();
    }
}
