package dev.workboard.delivery.worktree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.domain.Json;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.workers.engine.AgentFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * A folder that is checked out from Workboard's clone. Beside it lies its store: a repository that holds its index and the objects
 * which its content becomes, so that nothing enters the clone before it has been screened. Workboard reads and writes the folder only
 * through that store, and whoever works in the folder has a {@link WorkerRepository} of their own.
 */
public final class Worktree {
    /** The folder, beside the worktrees, that holds their stores. */
    private static final String STORES = ".stores";

    /** The folder, beside the worktrees, into which one is moved that is in the way and may hold work. */
    private static final String KEPT = "kept";

    static final String INDEX = "index";
    static final String LAYOUT = "layout.json";

    /** The folder, in a store, that describes the worktree's {@link SetupFiles}. */
    static final String SETUP = "setup";

    private final BareRepository clone;
    private final Path folder;
    private final Path state;
    private final Path keptFolder;
    private final boolean isSubmodule;
    private final @Nullable String source;

    public Worktree(BareRepository clone, Path folder) {
        this(clone, folder, storeOf(folder), folder.resolveSibling(KEPT), false, null);
    }

    private Worktree(
            BareRepository clone,
            Path folder,
            Path state,
            Path keptFolder,
            boolean isSubmodule,
            @Nullable String source) {
        this.clone = clone;
        this.folder = folder;
        this.state = state;
        this.keptFolder = keptFolder;
        this.isSubmodule = isSubmodule;
        this.source = source;
    }

    public static Path storeOf(Path folder) {
        return folder.resolveSibling(STORES).resolve(folder.getFileName());
    }

    public Path folder() {
        return folder;
    }

    /** Returns what an isolated process must be able to read for Git to work in the folder. */
    public List<Path> borrowed() {
        return clone.withLenders()
                .flatMap(repository -> Stream.of(repository.objects(), repository.folder.resolve("lfs/objects")))
                .toList();
    }

    /** Returns the repository that it is checked out from. */
    public BareRepository lender() {
        return clone;
    }

    public BareRepository store() throws IOException {
        return isSubmodule ? clone.borrower(state, clone.settings.ofSubmodule(), source) : clone.borrower(state);
    }

    /** Returns Git as it works on the folder's files, with the index that Workboard keeps for them. */
    public Git git() throws IOException {
        return store().git
                .in(folder)
                .with(Map.of("GIT_WORK_TREE", folder.toString(), "GIT_INDEX_FILE", index().toString()))
                .within(Duration.ofMinutes(30));
    }

    /** Returns the folder of its store. */
    Path state() {
        return state;
    }

    /** Returns where its folder goes if that is in the way and may hold work. */
    Path keptFolder() {
        return keptFolder;
    }

    boolean isSubmodule() {
        return isSubmodule;
    }

    Path index() {
        return state.resolve(INDEX);
    }

    /** Whether the folder has anything in it, and its store is there. */
    public boolean exists() throws IOException {
        return Files.isDirectory(folder, NOFOLLOW_LINKS)
                && Files.exists(index())
                && !Folders.list(folder).isEmpty();
    }

    /** Returns the mark that the folder was last given, which is empty if it has none. */
    public static String stampOf(Path folder) throws IOException {
        return Folders.read(storeOf(folder).resolve("stamp"));
    }

    public void stamp(String mark) throws IOException {
        Folders.replace(state.resolve("stamp"), mark);
    }

    /** Returns what the folder was last filled from, less its submodules and refs. */
    public Optional<Layout> layout() throws IOException {
        try {
            return Optional.of(Json.MAPPER.readValue(Folders.read(state.resolve(LAYOUT)), Layout.class));
        } catch (JacksonException missing) {
            return Optional.empty();
        }
    }

    /** Makes the folder hold a layout, its {@link SetupFiles} and nothing else. It is for a folder that holds nobody's work. */
    public void reset(Layout layout) throws IOException {
        new Filling(this).reset(layout);
    }

    /** Makes the tracked files those of a layout, and leaves the others, such as a build's. Only the files that differ are written. */
    public void update(Layout layout) throws IOException {
        new Filling(this).update(layout);
    }

    /** Removes all that is not tracked, apart from the {@code spared} paths. If {@code within} names any paths, it looks only at those. */
    void clean(List<String> spared, List<String> within) throws IOException {
        git().run(Stream.of(
                        Stream.of("clean", "-ffdqx"),
                        spared.stream().map(path -> "--exclude=" + Exclusions.pattern(path)),
                        Stream.of("--"),
                        within.stream().map(path -> ":(literal)" + path))
                .flatMap(words -> words)
                .toArray(String[]::new));
    }

    public SetupFiles setupFiles() {
        return new SetupFiles(this, state.resolve(SETUP));
    }

    Worktree submodule(String path, @Nullable String from) throws IOException {
        return new Worktree(
                clone,
                inside(path),
                state.resolve("modules").resolve(Sha256.hex(path.getBytes(UTF_8))),
                keptFolder,
                true,
                from);
    }

    /** Resolves a path in the folder, and refuses one that a link would lead out of it. */
    public Path inside(String path) throws IOException {
        Path resolved = folder.resolve(path).normalize();
        for (Path step = resolved.getParent(); !folder.equals(step); step = step.getParent()) {
            if (step == null || Files.isSymbolicLink(step)) {
                throw new IOException(path + " lies behind a link, or outside " + folder + ".");
            }
        }
        return resolved;
    }

    /** Returns the submodules in the index whose folders are there. */
    public Map<GitPath, Worktree> submodules() throws IOException {
        Map<GitPath, Worktree> found = new LinkedHashMap<>();
        if (Files.isDirectory(state.resolve("modules")) || Files.exists(folder.resolve(".gitmodules"))) {
            for (String record : git().records("ls-files", "-z", "--stage")) {
                GitPath path = TreeEntry.parse(record).path();
                if (record.startsWith(TreeEntry.SUBMODULE) && isFolder(path)) {
                    found.put(path, submodule(path.toString(), null));
                }
            }
        }
        return found;
    }

    /** Whether a path is a folder that no link leads to. */
    boolean isFolder(GitPath path) throws IOException {
        Path resolved = folder.resolve(path.toString());
        return Files.isDirectory(resolved)
                && resolved.toRealPath().equals(folder.toRealPath().resolve(path.toString()));
    }

    /** Returns the commit that somebody has checked out in this submodule, unless it is the one that Workboard put there. */
    Optional<String> movedTo() throws IOException {
        Optional<String> laid = layout().map(Layout::head);
        return new WorkerRepository(folder).head().filter(head -> !laid.equals(Optional.of(head)));
    }

    /**
     * Takes the files that coding agents load out of a folder that has just been filled, and out of its submodules. Its repository still has
     * them, as in a sparse checkout, so Git neither misses them nor brings them back.
     */
    public void leaveOutAgentFiles() throws IOException {
        for (Worktree submodule : submodules().values()) {
            if (submodule.exists()) {
                submodule.leaveOutAgentFiles();
            }
        }
        List<GitPath> paths = git().records("ls-files", "-z").stream()
                .filter(AgentFiles.PATHS.asMatchPredicate())
                .map(GitPath::new)
                .toList();
        if (!paths.isEmpty()) {
            new WorkerRepository(folder).leaveOut(paths, git());
            for (GitPath path : paths) {
                Folders.remove(inside(path.toString()));
            }
        }
    }

    /** Brings in files or folders of the person's checkout, unless the worktree has something by that name. */
    public void copyIn(Path checkout, List<String> paths) throws IOException {
        for (String path : paths) {
            Path from = checkout.resolve(path);
            if (!Files.exists(from)) {
                throw new IOException("The settings ask for a copy of " + from + ", which is not there.");
            }
            Path to = inside(path);
            if (!Files.exists(to, NOFOLLOW_LINKS)) {
                Files.createDirectories(to.getParent());
                Folders.copy(from.toRealPath(), to);
            }
        }
    }

    /** Returns the filter of each of some paths that passes through one, by the attributes in the folder. */
    public Map<GitPath, String> filtersOf(Collection<GitPath> paths) throws IOException {
        return Staging.definedFilters(git(), clone.settings, paths);
    }

    /** Returns what has been written since the folder was filled, in its submodules too, apart from what Git ignores. */
    public GeneratedFiles written() throws IOException {
        return new WrittenFiles(this).find();
    }

    /** Stores what the folder holds, committed or not, in its own store. */
    public Snapshot snapshot(String base, List<String> conflicts, Exclusions exclusions) throws IOException {
        BareRepository.unlock(state);
        return new Staging(this, base, conflicts, exclusions).stage();
    }

    public boolean hasStash() throws IOException {
        return new WorkerRepository(folder).hasStash();
    }

    /** Makes the store anew, with the index of a commit in the clone. The files stay as they are. */
    public void forgetAllBut(String commit) throws IOException {
        for (String part : List.of("objects", "refs", "lfs", "index", "HEAD")) {
            Folders.remove(state.resolve(part));
        }
        git().run("read-tree", commit);
    }

    /** Moves a folder that may hold work out of the way, and returns where it is now. */
    public static Path setAside(Path folder) throws IOException {
        Path aside = Folders.setAside(folder, folder.resolveSibling(KEPT));
        Folders.remove(storeOf(folder));
        return aside;
    }

    public static void remove(Path folder) throws IOException {
        Folders.remove(folder);
        Folders.remove(storeOf(folder));
    }

    /** A folder that cannot be removed, such as one with another user's files, is moved out of the way. */
    public void discard() throws IOException {
        try {
            Folders.remove(folder);
        } catch (IOException stuck) {
            Folders.setAside(folder, keptFolder);
        }
        Folders.remove(state);
    }
}
