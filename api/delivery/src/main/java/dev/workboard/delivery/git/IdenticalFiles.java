package dev.workboard.delivery.git;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The files of a person's checkout that already have the content which a commit brings, as an acceptance test that they wrote there does. Git
 * takes those to be in the way of a merge unless they are staged. Staging them writes no file, so nothing can be lost.
 *
 * @param changes lead from each file's entry in the index to its entry in the commit
 */
record IdenticalFiles(Git git, List<FileChange> changes) {
    /** A file of which a third version is staged is left out, since only the index has that version. */
    static IdenticalFiles find(Git git, String commit) throws IOException {
        Path top = git.folder().toRealPath();
        List<FileChange> present =
                FileChange.parse(git.records("diff-tree", "-r", "-z", "--no-renames", "HEAD", commit)).stream()
                        .filter(change -> change.after().isFile() && isPlainFile(top, change.path()))
                        .toList();
        if (present.isEmpty()) {
            return new IdenticalFiles(git, List.of());
        }
        List<String> blobs = git.reading(
                        present.stream().map(change -> change.path() + "\n").collect(joining()))
                .run("hash-object", "--stdin-paths")
                .lines()
                .toList();
        List<TreeEntry> index = git.records("ls-files", "--stage", "-z").stream()
                .map(TreeEntry::parse)
                .toList();
        return new IdenticalFiles(
                git,
                IntStream.range(0, present.size())
                        .filter(number -> blobs.get(number)
                                .equals(present.get(number).after().object()))
                        .mapToObj(present::get)
                        .flatMap(change -> fromIndex(index, change).stream())
                        .toList());
    }

    private static Optional<FileChange> fromIndex(List<TreeEntry> index, FileChange change) {
        GitPath path = change.path();
        List<TreeEntry> replaced = index.stream()
                .filter(entry -> entry.path().isWithin(path) || path.isWithin(entry.path()))
                .toList();
        TreeEntry staged = replaced.isEmpty() ? TreeEntry.absent(path) : replaced.get(0);
        boolean known = staged.equals(change.before())
                || staged.object().equals(change.after().object());
        return known && staged.stage() == 0 && staged.path().equals(path)
                ? Optional.of(new FileChange(staged, change.after()))
                : Optional.empty();
    }

    /** No link may lead to it, and its name must be one that Git can read from a line as it is. */
    private static boolean isPlainFile(Path top, GitPath path) {
        try {
            Path file = top.resolve(path.toString());
            return !path.toString().matches("(?s)\".*|.*[\\r\\n\\uFFFD].*")
                    && Files.isRegularFile(file)
                    && file.toRealPath().equals(file);
        } catch (IOException | InvalidPathException unreadable) {
            return false;
        }
    }

    /** Stages the files and tries a merge. If that fails, the index is put back as it was. */
    Git.Result stagedFor(Merging merge) throws IOException {
        writeIndex(changes.stream().map(FileChange::after));
        Git.Result result = merge.attempt();
        if (result.status() != 0) {
            writeIndex(changes.stream().map(FileChange::before));
        } else {
            // A script lands as executable, and would otherwise show as modified.
            changes.stream()
                    .filter(change -> !change.after().mode().equals(TreeEntry.FILE))
                    .forEach(change -> git.folder()
                            .resolve(change.path().toString())
                            .toFile()
                            .setExecutable(true));
        }
        return result;
    }

    interface Merging {
        Git.Result attempt() throws IOException;
    }

    private void writeIndex(Stream<TreeEntry> entries) throws IOException {
        git.readingRecords(entries.map(TreeEntry::format)).run("update-index", "-z", "--index-info");
    }
}
