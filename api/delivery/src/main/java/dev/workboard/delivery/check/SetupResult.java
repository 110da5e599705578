package dev.workboard.delivery.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.worktree.SetupFiles;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.card.Hosts;
import dev.workboard.workers.isolation.FolderMirror;
import dev.workboard.workers.isolation.FolderTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What one run of a setup has added to its inputs.
 *
 * @param origin the folder in which it ran, whose path some tools write into their files
 * @param paths the topmost files and folders that it made
 * @param relocated the text files and links among them that name the origin
 * @param hosts those that it asked for
 */
record SetupResult(String id, String origin, List<String> paths, List<String> relocated, Hosts hosts) {
    private static final long LARGEST_RELOCATED = 16 << 20;

    /** Describes what a setup has left in its folder. */
    static SetupResult find(Path folder, List<String> inputs, Hosts hosts) throws IOException {
        Folders.remove(folder.resolve(".git"));
        List<String> paths = new ArrayList<>();
        NavigableSet<String> known = new TreeSet<>(inputs);
        for (Path child : FolderTree.open(folder)) {
            findAdded(folder, child, known, paths);
        }
        String origin = folder.toRealPath().toString();
        List<String> relocated = new ArrayList<>();
        for (String path : paths) {
            findMentions(folder, folder.resolve(path), origin, relocated);
        }
        return new SetupResult(UUID.randomUUID().toString(), origin, paths, relocated, hosts);
    }

    /** Adds a path to {@code added} if none of the known files is at it or below it. A folder that has some is looked into. */
    private static void findAdded(Path top, Path path, NavigableSet<String> known, List<String> added)
            throws IOException {
        String name = top.relativize(path).toString();
        if (isAbove(name, known) && Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path child : FolderTree.open(path)) {
                findAdded(top, child, known, added);
            }
        } else if (!known.contains(name)) {
            added.add(name);
        }
    }

    private static boolean isAbove(String folder, NavigableSet<String> files) {
        String next = files.ceiling(folder + "/");
        return next != null && next.startsWith(folder + "/");
    }

    /** A binary file is left as it is. Compilers note such a path for debuggers, and Python corrects it when it loads a module. */
    private static void findMentions(Path top, Path path, String origin, List<String> found) throws IOException {
        String text = "";
        if (Files.isSymbolicLink(path)) {
            text = GitPath.of(Files.readSymbolicLink(path).toString()).bytes();
        } else if (Files.isDirectory(path)) {
            for (Path child : FolderTree.open(path)) {
                findMentions(top, child, origin, found);
            }
        } else if (Files.isRegularFile(path) && Files.isReadable(path) && Files.size(path) <= LARGEST_RELOCATED) {
            text = Files.readString(path, ISO_8859_1);
        }
        if (text.contains(GitPath.of(origin).bytes()) && text.indexOf('\0') < 0) {
            found.add(top.relativize(path).toString());
        }
    }

    /** Returns the paths that the result takes in a worktree, or nothing if a tracked file is in the way of one. */
    Optional<List<String>> placesIn(Worktree worktree, Path files) throws IOException {
        if (paths.isEmpty()) {
            return Optional.of(paths);
        }
        NavigableSet<String> tracked = new TreeSet<>(worktree.git()
                .names(Stream.concat(
                                Stream.of("ls-files", "-z", "--"),
                                paths.stream().map(path -> ":(literal)" + path))
                        .toArray(String[]::new)));
        List<String> places = new ArrayList<>();
        for (String path : paths) {
            findAdded(files, files.resolve(path), tracked, places);
        }
        boolean clashes = tracked.stream().anyMatch(path -> Files.exists(files.resolve(path), NOFOLLOW_LINKS))
                || places.stream().anyMatch(place -> isAbove(place, tracked));
        return clashes ? Optional.empty() : Optional.of(places.stream().sorted().toList());
    }

    /** Makes those places in a worktree the same as in the result. Only the files that differ are copied, and none is shared. */
    void copy(Path files, Worktree worktree, List<String> places) throws IOException {
        SetupFiles own = worktree.setupFiles();
        own.reserve(places);
        for (String place : places) {
            Files.createDirectories(worktree.inside(place).getParent());
        }
        FolderMirror.update(files, worktree.folder(), places, own.index());
        String target = worktree.folder().toRealPath().toString();
        for (String path : relocated) {
            relocate(files.resolve(path), worktree.inside(path), target);
        }
        own.noteIntact(id, places);
    }

    private void relocate(Path original, Path copy, String target) throws IOException {
        Files.delete(copy);
        if (Files.isSymbolicLink(original)) {
            Files.createSymbolicLink(
                    copy, Path.of(Files.readSymbolicLink(original).toString().replace(origin, target)));
        } else {
            Files.writeString(
                    copy,
                    Files.readString(original, ISO_8859_1)
                            .replace(
                                    GitPath.of(origin).bytes(),
                                    GitPath.of(target).bytes()),
                    ISO_8859_1);
            Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(original));
        }
    }
}
