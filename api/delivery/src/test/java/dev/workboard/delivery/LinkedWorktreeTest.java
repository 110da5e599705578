package dev.workboard.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real repositories, in the states that workers and people leave them in. */
class LinkedWorktreeTest {
    @TempDir
    Path root;

    private Git checkout;
    private Git inside;
    private Path folder;
    private LinkedWorktree worktree;

    @BeforeEach
    void prepare() throws IOException {
        checkout = repository("checkout");
        folder = root.resolve("work/wb-card");
        inside = new Git(folder);
        worktree = new LinkedWorktree(folder);
        assertThat(worktree.prepare(checkout, "main")).isEqualTo("wb-card");
    }

    private Git repository(String name) throws IOException {
        Git git = new Git(Files.createDirectory(root.resolve(name)));
        git.run("init", "-b", "main");
        commit(git, "first");
        return git;
    }

    private static void commit(Git git, String file) throws IOException {
        Files.writeString(git.folder().resolve(file), file);
        git.run("add", file);
        git.run("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", file);
    }

    @Test
    void aWorkersOwnBranchIsKeptUntilItIsMerged() throws IOException {
        inside.run("checkout", "-b", "topic");
        commit(inside, "work");
        worktree.removeIfUnused();
        assertThat(worktree.prepare(checkout, "main")).isEqualTo("topic");

        checkout.run("merge", "topic");
        worktree.removeIfUnused();
        assertThat(folder).doesNotExist();
        assertThat(checkout.run("branch", "--format=%(refname:short)").lines()).containsExactly("main", "topic");
    }

    @Test
    void aDamagedFolderIsRepairedOrMovedAsideAndKeepsItsCommits() throws IOException {
        commit(inside, "work");
        Files.writeString(folder.resolve("draft"), "");
        Files.delete(folder.resolve(".git"));
        Files.createFile(checkout.folder().resolve(".git/worktrees/wb-card/index.lock"));
        worktree.prepare(checkout, "main");
        assertThat(folder.resolve("draft")).exists();
        commit(inside, "more");

        Files.writeString(checkout.folder().resolve(".git/worktrees/wb-card/index"), "damaged");
        assertThat(worktree.prepare(checkout, "main")).isEqualTo("wb-card");
        assertThat(folder.resolve("more")).exists();
        assertThat(root.resolve("work")).isDirectoryRecursivelyContaining("glob:**/damaged-*/wb-card/draft");
    }

    @Test
    void aBranchThatAPersonHasCheckedOutIsNotMoved() throws IOException {
        commit(inside, "work");
        checkout.run("worktree", "remove", folder.toString());
        checkout.run("checkout", "wb-card");

        assertThat(worktree.prepare(checkout, "main")).isEqualTo("wb-card.2");
        commit(inside, "more");

        assertThat(folder.resolve("work")).exists();
        assertThat(checkout.run("status", "--porcelain")).isEmpty();
    }

    @Test
    void aCommitThatOnlyASubmoduleHasKeepsTheWorktree() throws IOException {
        checkout.run(
                "-c",
                "protocol.file.allow=always",
                "submodule",
                "add",
                repository("library").folder().toString(),
                "library");
        commit(checkout, "second");
        for (boolean works : List.of(false, true)) {
            worktree.removeIfUnused();
            assertThat(folder).doesNotExist();
            worktree.prepare(
                    checkout, "main"); // Git refuses to fetch a local submodule unasked, which must not fail the run
            inside.run("-c", "protocol.file.allow=always", "submodule", "update", "--init");
            if (works) {
                Git library = new Git(folder.resolve("library"));
                commit(library, "work");
                library.run("checkout", "HEAD~");
            }
        }
        worktree.removeIfUnused();
        assertThat(folder).exists();
    }
}
