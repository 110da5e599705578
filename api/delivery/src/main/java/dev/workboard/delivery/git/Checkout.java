package dev.workboard.delivery.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A folder that is checked out from Workboard's clone. It has a repository of its own, which borrows the clone's objects and which
 * whoever works there may change at will. The server reads the folder only through the clone and an index that it keeps there,
 * so it never obeys that repository's settings.
 */
public record Checkout(Clone source, Path folder) {
    /** Git says these of a folder's content. Its other complaints, such as of a full disk, are not the worker's to mend. */
    private static final Pattern CONTENT_FAULT =
            Pattern.compile("does not have a commit checked out|invalid path|open\\(.*Permission denied");

    /** Is thrown when the folder holds something that Git cannot commit. */
    public static final class Unusable extends IOException {
        Unusable(String complaint) {
            super(complaint);
        }
    }

    private Path index() throws IOException {
        return Files.createDirectories(source.folder.resolve("indexes"))
                .resolve(folder.getFileName().toString());
    }

    private Git throughClone() throws IOException {
        return Clone.trusted(folder)
                .with(Map.of(
                        "GIT_DIR",
                        source.folder.toString(),
                        "GIT_WORK_TREE",
                        folder.toString(),
                        "GIT_INDEX_FILE",
                        index().toString()))
                .within(Duration.ofMinutes(10));
    }

    public boolean exists() throws IOException {
        return Files.isDirectory(folder) && Files.exists(index());
    }

    /**
     * Makes the folder hold a commit, and gives it a new repository. Only the files that differ are written.
     *
     * @param keepIgnored whether files that Git ignores, such as a build's, may stay
     */
    public void reset(String commit, String branch, boolean keepIgnored) throws IOException {
        if (!exists()) {
            remove();
        }
        Folders.remove(Files.createDirectories(folder).resolve(".git"));
        throughClone().run("read-tree", "--reset", "-u", commit);
        throughClone().run("clean", keepIgnored ? "-ffdq" : "-ffdqx");

        Path own = folder.resolve(".git");
        Git inside = Clone.trusted(folder);
        inside.run("init", "--quiet", "--template=", "--initial-branch=" + branch);
        Files.writeString(
                Files.createDirectories(own.resolve("objects/info")).resolve("alternates"), source.objects() + "\n");
        Files.writeString(
                own.resolve("config"),
                "[user]\n\tname = Workboard\n\temail = workboard@workboard.invalid\n",
                StandardOpenOption.APPEND);
        Files.copy(index(), own.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
        if (Files.exists(source.folder.resolve("shallow"))) {
            Files.copy(source.folder.resolve("shallow"), own.resolve("shallow"));
        }
        inside.run("update-ref", "HEAD", commit);
    }

    /** Merges a commit in, and leaves any conflicts as Git does. It may be called only right after {@link #reset}. */
    public void merge(String commit) throws IOException {
        Git.Result merged =
                Clone.trusted(folder).attempt("merge", "--quiet", "--no-edit", "-m", "Merge the branch's tip", commit);
        if (merged.status() > 1) {
            throw new IOException("git merge failed in " + folder + ": " + merged.complaint());
        }
    }

    /** Stores what the folder holds, committed or not, and returns its tree. An ignored file counts only if it was added by force. */
    public String snapshot() throws IOException {
        Git.Result added = throughClone().attempt("add", "--all");
        if (added.status() != 0) {
            throw CONTENT_FAULT.matcher(added.complaint()).find()
                    ? new Unusable(added.complaint())
                    : new IOException("git add failed in " + folder + ": " + added.complaint());
        }
        Git.Result forced = throughClone()
                .with(Map.of("GIT_INDEX_FILE", folder.resolve(".git/index").toString()))
                .attempt("ls-files", "-z", "--cached", "--ignored", "--exclude-standard");
        if (forced.status() == 0 && !forced.output().isEmpty()) {
            throughClone().reading(forced.output()).run("update-index", "--add", "--remove", "-z", "--stdin");
        }
        return throughClone().run("write-tree");
    }

    public void remove() throws IOException {
        Files.deleteIfExists(index());
        Folders.remove(folder);
    }
}
