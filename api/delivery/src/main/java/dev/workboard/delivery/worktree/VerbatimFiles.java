package dev.workboard.delivery.worktree;

import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.GitSettings;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.domain.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets a runner work on files that Git converts, as for line ends, Git LFS or git-crypt, although it has neither the operator's settings nor
 * the programs and their keys. It is sent the files byte for byte as they lie in the server's worktree, and what it sends back is converted there.
 */
public record VerbatimFiles(Worktree worktree) {
    /** Returns the worktree's layout for a runner. Its commits hold the files unconverted, and also the {@code copied} files. */
    public Layout export(Layout layout, List<String> copied) throws IOException {
        return export(layout, worktree, copied, worktree.store());
    }

    private static Layout export(Layout layout, Worktree from, List<String> copied, BareRepository store)
            throws IOException {
        List<TreeEntry> files =
                store.entries(layout.files()).stream().filter(TreeEntry::isFile).toList();

        Stream<Path> extra = Stream.empty();
        for (String path : copied) {
            try (Stream<Path> below = Files.walk(from.folder().resolve(path))) {
                extra = Stream.concat(extra, below.toList().stream());
            }
        }
        List<TreeEntry> plain = Values.without(
                store(
                        Stream.concat(
                                        files.stream()
                                                .map(file -> from.folder()
                                                        .resolve(file.path().toString())),
                                        extra)
                                .toList(),
                        from.folder(),
                        store),
                Set.copyOf(files)::contains);
        Map<GitPath, Worktree> inner = from.submodules();
        List<Layout.Submodule> submodules = new ArrayList<>();
        for (Layout.Submodule submodule : layout.submodules()) {
            Worktree its = inner.get(GitPath.of(submodule.path()));
            if (its != null) {
                submodules.add(new Layout.Submodule(
                        submodule.path(), null, export(submodule.layout(), its, List.of(), store)));
            }
        }
        String head =
                plain.isEmpty() ? layout.head() : store.commit(store.edited(layout.head(), plain), layout.head(), null);
        return new Layout(
                layout.pinned(),
                plain.isEmpty()
                        ? layout.files()
                        : layout.files().equals(layout.head())
                                ? head
                                : store.commit(store.edited(layout.files(), plain), layout.files(), null),
                head,
                layout.branch(),
                layout.conflicts(),
                layout.refs(),
                layout.config(),
                layout.excludes(),
                GitSettings.VERBATIM,
                submodules);
    }

    /** Stores files as they are. One that a link leads to is left out, since the link may lead anywhere. */
    private static List<TreeEntry> store(List<Path> candidates, Path folder, BareRepository store) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path file : candidates) {
            if (Files.isRegularFile(file)
                    && !file.toString().contains("\n")
                    && file.toRealPath().equals(folder.toRealPath().resolve(folder.relativize(file)))) {
                files.add(file);
            }
        }
        List<String> blobs = files.isEmpty()
                ? List.of()
                : store.git
                        .within(Duration.ofMinutes(30))
                        .reading(files.stream().map(file -> file + "\n").collect(joining()))
                        .run("hash-object", "-w", "--no-filters", "--stdin-paths")
                        .lines()
                        .toList();
        return IntStream.range(0, files.size())
                .mapToObj(index -> new TreeEntry(
                        Files.isExecutable(files.get(index)) ? "100755" : TreeEntry.FILE,
                        blobs.get(index),
                        0,
                        GitPath.of(folder.relativize(files.get(index)).toString())))
                .toList();
    }

    /** Is called on the runner. It returns a tree in which each file that was exported unconverted, and that nobody has changed, is as on the base again. */
    public String withUntouchedRestored(String tree, Layout layout, String base) throws IOException {
        BareRepository store = worktree.store();
        Set<GitPath> changed = Stream.concat(
                        store.changes(base, layout.pinned()).stream(), store.changes(layout.files(), tree).stream())
                .map(FileChange::path)
                .collect(Collectors.toSet());
        return store.edited(
                tree,
                store.changes(layout.pinned(), layout.files()).stream()
                        .filter(exported -> !changed.contains(exported.path()))
                        .map(FileChange::before)
                        .toList());
    }

    /** Writes a runner's files over a worktree that holds their base, converts them, and returns the tree that they make. */
    public String importFrom(String tree, String base) throws IOException {
        BareRepository store = worktree.store();
        // The index must never name an unconverted file as up to date, so a copy of it does until they are all
        // converted.
        Path index = Files.copy(
                worktree.index(),
                store.folder.resolve("incoming-index"),
                StandardCopyOption.REPLACE_EXISTING,
                StandardCopyOption.COPY_ATTRIBUTES);
        Git git = worktree.git().with(Map.of("GIT_INDEX_FILE", index.toString()));
        store.borrower(store.folder.resolve("verbatim"), GitSettings.verbatim(git.variables(), ""), null)
                .git
                .in(worktree.folder())
                .with(Map.of("GIT_WORK_TREE", worktree.folder().toString(), "GIT_INDEX_FILE", index.toString()))
                .within(git.timeout())
                .run("read-tree", "--reset", "-u", tree);
        List<FileChange> files = store.changes(base, tree).stream()
                .filter(change -> change.after().isFile())
                .toList();
        List<GitPath> paths = files.stream().map(FileChange::path).toList();
        Staging.definedFilters(git, store.settings, paths);
        Staging.put(
                git,
                files.stream()
                        .map(change -> change.before().isFile() ? change.before() : TreeEntry.absent(change.path()))
                        .toList());
        Staging.add(git, paths);
        Files.move(index, worktree.index(), StandardCopyOption.ATOMIC_MOVE);
        return worktree.git().run("write-tree");
    }
}
