package dev.workboard.delivery.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A repository of Workboard's own, with no files checked out: the clone of a project, or the private store of one worktree, which
 * borrows the clone's objects. No worker can write to it, and Git runs in it with the operator's settings.
 */
public final class BareRepository {
    private static final String OWN_REFS = "refs/workboard/";

    /** This cannot travel in the environment, since Git LFS would take it for that of a remote on this machine too. */
    private static final String OWN_LARGE_FILES = "[lfs]\n\tstorage = lfs\n";

    /** A commit's id fixes its tree in every repository, and asking Git for it takes a process. */
    private static final Cache<String, String> TREES =
            Caffeine.newBuilder().maximumSize(4096).executor(Runnable::run).build();

    public final Path folder;
    public final GitSettings settings;
    public final Git git;

    /** Where Git LFS finds this repository's large files. */
    private final @Nullable String origin;

    private final @Nullable BareRepository lender;

    private BareRepository(
            Path folder, GitSettings settings, @Nullable String origin, @Nullable BareRepository lender) {
        this.lender = lender;
        this.folder = folder;
        this.settings = settings;
        this.origin = origin;
        Git inside = settings.git().in(folder).with(Map.of("GIT_DIR", folder.toString()));
        git = origin == null ? inside : inside.setting("remote.origin.url", origin);
    }

    /** Makes an empty repository in a folder that has none, and returns the folder's real path. */
    public static Path create(Path folder) throws IOException {
        if (!Files.exists(folder.resolve("HEAD"))) {
            Files.createDirectories(folder.resolve("objects/info"));
            Files.createDirectories(folder.resolve("refs"));
            Folders.replace(folder.resolve("config"), "[core]\n\trepositoryformatversion = 0\n\tbare = true\n");
        }
        // Git LFS reads a repository's .lfsconfig from its head.
        Folders.replace(folder.resolve("HEAD"), "ref: " + OWN_REFS + "tip\n");
        return folder.toRealPath();
    }

    /** Opens the repository, or makes an empty one, and brings its copies of the settings up to date. */
    public static BareRepository open(Path folder, GitSettings settings, @Nullable String origin) throws IOException {
        Path real = create(folder);
        String config = Folders.read(real.resolve("config"));
        if (!config.contains(OWN_LARGE_FILES)) {
            Folders.replace(real.resolve("config"), config + OWN_LARGE_FILES);
        }
        Folders.replace(real.resolve("info/exclude"), settings.excludes());
        Folders.replace(real.resolve("info/attributes"), settings.attributes());
        for (Path state : settings.filterState()) {
            Path link = real.resolve(state.getFileName());
            synchronized (BareRepository.class) {
                if (!Files.isSymbolicLink(link) || !Files.readSymbolicLink(link).equals(state)) {
                    Folders.remove(link);
                    Files.createSymbolicLink(link, state);
                }
            }
        }
        return new BareRepository(real, settings, origin, null);
    }

    /** Opens a repository that reads this one's objects, and keeps what it writes to itself. */
    public BareRepository borrower(Path other) throws IOException {
        return borrower(other, settings, origin);
    }

    public BareRepository borrower(Path other, GitSettings itsSettings, @Nullable String itsOrigin) throws IOException {
        BareRepository borrower =
                new BareRepository(open(other, itsSettings, itsOrigin).folder, itsSettings, itsOrigin, this);
        lendObjectsTo(borrower.folder);
        return borrower;
    }

    /** Returns this repository and all whose objects it reads. */
    public Stream<BareRepository> withLenders() {
        return Stream.iterate(this, Objects::nonNull, repository -> repository.lender);
    }

    /** Returns a blob's text, or nothing if a commit has no file at that path. */
    public Optional<String> textAt(String commit, String path) throws IOException {
        Git.Result blob = git.attempt("cat-file", "blob", commit + ":" + path);
        return blob.status() == 0 ? Optional.of(blob.output()) : Optional.empty();
    }

    /** Lets the repository in another folder read this one's objects. */
    public void lendObjectsTo(Path gitFolder) throws IOException {
        Folders.replace(gitFolder.resolve("objects/info/alternates"), objects() + "\n");
        if (shallow().isEmpty()) {
            Files.deleteIfExists(gitFolder.resolve("shallow"));
        } else {
            Folders.replace(gitFolder.resolve("shallow"), String.join("\n", shallow()) + "\n");
        }
    }

    /** Deletes the locks and scratch folders that a killed process has left. No other process may be using the repository. */
    public static void unlock(Path folder) throws IOException {
        for (Path entry : Folders.list(folder)) {
            if (entry.getFileName().toString().matches("scratch\\d+")
                    || (Files.isRegularFile(entry) && entry.toString().endsWith(".lock"))) {
                Folders.remove(entry);
            } else if (Files.isDirectory(entry, NOFOLLOW_LINKS) && !entry.endsWith("objects")) {
                unlock(entry);
            }
        }
    }

    public Path objects() {
        return folder.resolve("objects");
    }

    /** Returns the commits whose parents this repository was not given. */
    public List<String> shallow() throws IOException {
        return Folders.read(folder.resolve("shallow")).lines().toList();
    }

    public boolean has(String commit) throws IOException {
        return git.with(Map.of("GIT_NO_LAZY_FETCH", "1"))
                        .attempt("cat-file", "-e", commit + "^{commit}")
                        .status()
                == 0;
    }

    public boolean isAncestor(String commit, String descendant) throws IOException {
        return git.attempt("merge-base", "--is-ancestor", commit, descendant).status() == 0;
    }

    public String treeOf(String commit) throws IOException {
        String known = TREES.getIfPresent(commit);
        return known != null ? known : noteTree(commit, git.run("rev-parse", commit + "^{tree}"));
    }

    /** Notes the tree that a commit was made with. A ref may come to name another commit, so only an id is noted. */
    public static String noteTree(String commit, String tree) {
        if (commit.matches("[0-9a-f]{40}")) {
            TREES.put(commit, tree);
            TREES.put(tree, tree);
        }
        return tree;
    }

    /** Makes an unsigned commit on a parent. {@code tree} may also be a commit, whose tree is then taken. A message is given only if a worker chose one. */
    public String commit(String tree, String parent, @Nullable String message) throws IOException {
        GitIdentity identity = message == null ? GitIdentity.INTERNAL : GitIdentity.WORKBOARD;
        return git.with(identity.as("AUTHOR"))
                .with(identity.as("COMMITTER"))
                .reading(requireNonNullElse(message, "The work on this card so far") + "\n")
                .run("commit-tree", "--no-gpg-sign", tree + "^{tree}", "-p", parent);
    }

    /** Returns the messages that a worker chose for the commits between two others, as one text that begins with the oldest. */
    public static Optional<String> chosenMessage(Git git, String base, String commit) throws IOException {
        Git.Result log = git.attempt(
                "log",
                "-z",
                "--no-merges",
                "--first-parent",
                "--reverse",
                "--max-count=50",
                "--format=%ce%n%B",
                commit,
                "^" + base,
                "--");
        return Optional.ofNullable(Text.trimToNull(log.records().stream()
                .map(entry -> entry.split("\n", 2))
                .filter(entry -> entry.length == 2 && !entry[0].equals(GitIdentity.INTERNAL.email()))
                .map(entry -> entry[1].strip())
                .collect(joining("\n\n"))));
    }

    public List<FileChange> changes(String before, String after) throws IOException {
        return FileChange.parse(
                git.records("diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", before, after));
    }

    /** Returns the files that differ between two commits and match one of some globs. */
    public List<String> changedFiles(String base, String commit, List<String> globs) throws IOException {
        return globs.isEmpty()
                ? List.of()
                : git.names(Stream.concat(
                                Stream.of(
                                        "diff-tree",
                                        "-r",
                                        "-z",
                                        "--name-only",
                                        "--no-renames",
                                        "--ignore-submodules=none",
                                        base,
                                        commit,
                                        "--"),
                                globs.stream().map(glob -> ":(glob)" + glob))
                        .toArray(String[]::new));
    }

    /** Lists all files, links and submodules of a tree. */
    public List<TreeEntry> entries(String tree) throws IOException {
        return git.records("ls-tree", "-r", "-z", "--full-tree", tree).stream()
                .map(record -> TreeEntry.parse(record.replaceFirst(" \\w+ (\\p{XDigit}+)\t", " $1 0\t")))
                .toList();
    }

    /** Returns a tree in which some entries are replaced, added or taken out. */
    public String edited(String tree, List<TreeEntry> entries) throws IOException {
        if (entries.isEmpty()) {
            return treeOf(tree);
        }
        Path scratch = Files.createTempDirectory(folder, "scratch");
        try {
            Git indexed =
                    git.with(Map.of("GIT_INDEX_FILE", scratch.resolve("index").toString()));
            indexed.run("read-tree", tree);
            indexed.readingRecords(entries.stream().map(TreeEntry::format))
                    .run("update-index", "--replace", "-z", "--index-info");
            return indexed.run("write-tree");
        } finally {
            Folders.remove(scratch);
        }
    }

    /** Keeps a commit from being collected, under a name. */
    public void keep(String name, String commit) throws IOException {
        git.run("update-ref", OWN_REFS + name, commit);
    }

    public Optional<String> kept(String name) throws IOException {
        return Optional.ofNullable(Text.trimToNull(
                git.attempt("rev-parse", "--quiet", "--verify", OWN_REFS + name).output()));
    }

    public void forget(String name) throws IOException {
        git.run("update-ref", "-d", OWN_REFS + name);
    }

    /** Returns the refs whose names begin with a prefix, each under the rest of its name. */
    public Map<String, String> refs(String prefix) throws IOException {
        return git.run("for-each-ref", "--format=%(objectname) %(refname)", prefix)
                .lines()
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(
                        ref -> ref[1].substring(prefix.length()), ref -> ref[0], (first, second) -> first));
    }

    /** Returns the commits that {@code tip} has and {@code start} has not, the newest first. */
    public List<String> commitsSince(String start, String tip) throws IOException {
        return git.run("rev-list", tip, "^" + start).lines().toList();
    }

    /** Returns the identities of the authors of the latest commits that {@code head} has and the others have not. */
    public List<String> authorsOf(String head, List<String> others) throws IOException {
        return git
                .reading(head + "\n"
                        + others.stream().map(other -> "^" + other + "\n").collect(joining()))
                .names("log", "-z", "--stdin", "--no-merges", "--max-count=100", "--format=%an <%ae>")
                .stream()
                .map(author -> Text.cut(author, 200))
                .distinct()
                .toList();
    }

    /** Returns each commit's author and subject. */
    public List<String> describe(List<String> commits) throws IOException {
        return commits.isEmpty()
                ? List.of()
                : git.reading(String.join("\n", commits) + "\n")
                        .names("log", "-z", "--no-walk=unsorted", "--stdin", "--format=%an: %s");
    }
}
