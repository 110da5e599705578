package dev.workboard.delivery.worktree;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.workboard.delivery.git.AttributeFiles;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.GitSettings;
import dev.workboard.delivery.git.Remote;
import dev.workboard.delivery.git.Submodules;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.repository.GeneratedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Does to a worktree what {@code git add --all} would do in the person's checkout. It uses Git's plumbing, because {@code git add} would
 * run Git inside each submodule, with the settings that a worker left there. The worker's index only says which paths are tracked.
 */
final class Staging {
    /** Git says these of a folder's content. Its other complaints, such as of a full disk or a filter, are not the worker's to mend. */
    private static final Pattern CONTENT_FAULT = Pattern.compile(
            "[Ii]nvalid path|Ignoring path|open\\(.*Permission denied|beyond a symbolic link|would be replaced by|unsupported file type|failed to encode");

    /** Without one of these, plain Git would commit a large file whole, or a secret as plain text. */
    private static final Pattern NEEDED_FILTERS = Pattern.compile("lfs|.*crypt.*");

    private static final String EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
    private static final int DEEPEST_NESTING = 10;

    private final Worktree worktree;
    private final BareRepository store;
    private final Git git;
    private final String base;
    private final List<String> conflicts;
    private final Exclusions exclusions;
    private final List<Flag> flags = new ArrayList<>();

    Staging(Worktree worktree, String base, List<String> conflicts, Exclusions exclusions) throws IOException {
        this.worktree = worktree;
        this.base = base;
        this.conflicts = conflicts;
        this.exclusions = exclusions;
        store = worktree.store();
        git = worktree.git();
    }

    Snapshot stage() throws IOException {
        Path copy = store.folder.resolve("worker-index");
        Git theirs = git.with(Map.of("GIT_INDEX_FILE", copy.toString()));
        Git.Result listed = new WorkerRepository(worktree.folder()).copyIndexTo(copy)
                ? theirs.attemptRecords("ls-files", "-z", "--stage")
                : null;
        List<TreeEntry> workers = listed == null || listed.status() != 0
                ? null
                : listed.records().stream().map(TreeEntry::parse).toList();
        Map<GitPath, TreeEntry> tracked = byPath(git.records("ls-files", "-z", "--stage").stream()
                .map(TreeEntry::parse)
                .toList());

        if (workers != null) {
            Set<GitPath> stillTracked = byPath(workers).keySet();
            untrack(
                    git,
                    tracked.keySet().stream()
                            .filter(path -> !stillTracked.contains(path))
                            .toList());
        }
        updateSubmodules(tracked.values());
        List<FileChange> stale = staleFiles(git);
        untrack(
                git,
                stale.stream().filter(Staging::isGone).map(FileChange::path).toList());
        Set<GitPath> changed = new LinkedHashSet<>(stale.stream()
                .filter(change -> !isGone(change))
                .map(FileChange::path)
                .toList());
        changed.addAll(newFiles());
        if (workers != null) {
            changed.addAll(addedByForce(
                    theirs,
                    Values.without(
                            workers,
                            entry -> entry.isSubmodule()
                                    || tracked.containsKey(entry.path())
                                    || changed.contains(entry.path()))));
        }
        changed.removeIf(path -> exclusions.isCopied(path) && !tracked.containsKey(path));
        List<GitPath> attributes = changed.stream()
                .filter(path -> path.fileName().equals(".gitattributes"))
                .toList();
        add(git, attributes);
        Map<GitPath, String> filters = definedFilters(git, store.settings, changed);
        if (attributes.isEmpty()
                || git.records("ls-files", "-z", "--stage", "--", ":(glob)**/.gitattributes").stream()
                        .map(TreeEntry::parse)
                        .allMatch(entry -> entry.equals(tracked.get(entry.path())))) {
            leftAsStored(filters, tracked).forEach(changed::remove);
        }
        add(git, changed);

        String tree = git.run("write-tree");
        return new Snapshot(
                tree,
                new WorkerRepository(worktree.folder()).message(store, base).orElse(null),
                new Conflicts(store, worktree.layout().map(Layout::files).orElse(base), conflicts, workers)
                        .unresolvedIn(tree),
                flags);
    }

    private static Map<GitPath, TreeEntry> byPath(List<TreeEntry> entries) {
        return entries.stream().collect(Collectors.toMap(TreeEntry::path, entry -> entry, (first, second) -> first));
    }

    /** Lists the tracked files that may have changed, by their sizes and times. */
    static List<FileChange> staleFiles(Git git) throws IOException {
        return Values.without(
                FileChange.parse(git.records("diff-files", "-z", "--no-renames", "--ignore-submodules=all")),
                change -> change.before().isSubmodule());
    }

    private static boolean isGone(FileChange change) {
        return !change.after().exists() || change.after().isSubmodule();
    }

    static void refresh(Git git, List<FileChange> stale) throws IOException {
        untrack(
                git,
                stale.stream().filter(Staging::isGone).map(FileChange::path).toList());
        add(
                git,
                stale.stream()
                        .filter(change -> !isGone(change))
                        .map(FileChange::path)
                        .toList());
    }

    private static void untrack(Git git, List<GitPath> paths) throws IOException {
        put(git, paths.stream().map(TreeEntry::absent).toList());
    }

    static void put(Git git, List<TreeEntry> entries) throws IOException {
        if (!entries.isEmpty()) {
            git.readingRecords(entries.stream().map(TreeEntry::format))
                    .run("update-index", "--replace", "-z", "--index-info");
        }
    }

    static void add(Git git, Collection<GitPath> paths) throws IOException {
        if (paths.isEmpty()) {
            return;
        }
        Git.Result added = git.readingRecords(paths.stream().map(GitPath::bytes))
                .attempt("update-index", "--add", "--remove", "--replace", "-z", "--stdin");
        // It passes over a name that Git forbids, such as git~1, with only a word of complaint.
        if (added.status() != 0 || added.complaint().contains("Ignoring path")) {
            throw CONTENT_FAULT.matcher(added.complaint()).find()
                    ? new Snapshot.Unusable(added.complaint())
                    : new IOException("Git cannot add the worktree's files: " + Remote.oneLine(added.complaint()));
        }
    }

    /** A submodule moves only if somebody has checked out another commit in it than Workboard did. */
    private void updateSubmodules(Collection<TreeEntry> tracked) throws IOException {
        List<TreeEntry> updates = new ArrayList<>();
        for (TreeEntry entry : tracked) {
            if (entry.isSubmodule() && !worktree.isFolder(entry.path())) {
                updates.add(TreeEntry.absent(entry.path()));
            }
        }
        for (Map.Entry<GitPath, Worktree> submodule : worktree.submodules().entrySet()) {
            Optional<Layout> laid = submodule.getValue().layout();
            Optional<String> moved = submodule.getValue().movedTo();
            if (moved.isPresent()) {
                updates.add(new TreeEntry(TreeEntry.SUBMODULE, moved.get(), 0, submodule.getKey()));
            } else if (laid.isPresent()) {
                updates.add(new TreeEntry(TreeEntry.SUBMODULE, laid.get().pinned(), 0, submodule.getKey()));
            }
            submodule.getValue().written().paths().stream()
                    .map(path -> submodule.getKey() + "/" + path)
                    .filter(path -> !exclusions.generated().paths().contains(path)
                            && !exclusions.generated().isUntracked(path)
                            && !exclusions.isCopied(GitPath.of(path)))
                    .forEach(path -> flags.add(new Flag(Flag.Kind.SUBMODULE_EDIT, path)));
        }
        put(git, updates);
    }

    /** Lists the files that Git neither tracks nor ignores. It names a nested repository as a folder, and looks into one that has an entry in the index. */
    private List<GitPath> newFiles() throws IOException {
        String[] command = Stream.concat(
                        Stream.of("ls-files", "-z", "--others", "--exclude-standard"),
                        exclusions.patterns().stream().map(pattern -> "--exclude=" + pattern))
                .toArray(String[]::new);
        List<GitPath> placeholders = new ArrayList<>();
        try {
            for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
                List<String> others = git.records(command);
                List<String> repositories =
                        others.stream().filter(path -> path.endsWith("/")).toList();
                if (repositories.isEmpty()) {
                    return others.stream().map(GitPath::new).toList();
                }
                for (String nested : repositories) {
                    GitPath path = new GitPath(nested.substring(0, nested.length() - 1));
                    Optional<String> head = isDeclaredSubmodule(path)
                            ? new WorkerRepository(worktree.folder().resolve(path.toString())).head()
                            : Optional.empty();
                    if (head.isPresent()) {
                        put(git, List.of(new TreeEntry(TreeEntry.SUBMODULE, head.get(), 0, path)));
                    } else {
                        flags.add(new Flag(Flag.Kind.NESTED_REPOSITORY, path.toString()));
                        placeholders.add(new GitPath(nested + UUID.randomUUID()));
                        put(
                                git,
                                List.of(new TreeEntry(
                                        TreeEntry.FILE, EMPTY_BLOB, 0, placeholders.get(placeholders.size() - 1))));
                    }
                }
            }
            throw new Snapshot.Unusable("it has repositories nested more than " + DEEPEST_NESTING + " deep");
        } finally {
            untrack(git, placeholders);
        }
    }

    private boolean isDeclaredSubmodule(GitPath path) throws IOException {
        Path file = worktree.folder().resolve(".gitmodules");
        return Files.isRegularFile(file, NOFOLLOW_LINKS)
                && Submodules.declarations(git, "--file", file.toString()).entrySet().stream()
                        .anyMatch(setting -> setting.getKey().endsWith(".path")
                                && setting.getValue().equals(path.toString()));
    }

    /**
     * Returns those of the worker's ignored files that it has added on purpose. One that the setup or the checks write counts only if the
     * worker's own Git ignored it, since {@code git add --all} would have taken it otherwise.
     */
    private List<GitPath> addedByForce(Git theirs, List<TreeEntry> ignored) throws IOException {
        if (ignored.isEmpty()) {
            return List.of();
        }
        Set<String> told = Set.copyOf(
                worktree.layout().map(Layout::excludes).orElse("").lines().toList());
        GeneratedFiles untold = new GeneratedFiles(
                Values.without(exclusions.generated().untracked(), path -> told.contains(Exclusions.pattern(path))),
                List.of());
        Set<GitPath> gone = staleFiles(theirs).stream()
                .filter(Staging::isGone)
                .map(FileChange::path)
                .collect(Collectors.toSet());
        return ignored.stream()
                .map(TreeEntry::path)
                .filter(path -> !gone.contains(path) && !untold.isUntracked(path.toString()))
                .toList();
    }

    /** Returns the filters that the operator's settings define for some paths, and throws if one that must not be skipped is missing. */
    static Map<GitPath, String> definedFilters(Git git, GitSettings settings, Collection<GitPath> paths)
            throws IOException {
        Map<GitPath, String> filters = AttributeFiles.filtersOf(git, paths);
        for (Map.Entry<GitPath, String> filtered : filters.entrySet()) {
            if (!settings.definesFilter(filtered.getValue())
                    && NEEDED_FILTERS.matcher(filtered.getValue()).matches()) {
                throw new IOException(filtered.getKey() + " must pass through the filter " + filtered.getValue()
                        + ", which the server's Git settings do not define. Set that filter up, and the card goes on.");
            }
        }
        filters.values().removeIf(name -> !settings.definesFilter(name));
        return filters;
    }

    /**
     * Returns the filtered files that hold what is stored for them, as the worker's Git leaves them when it lacks the filter. They have not
     * changed, and must not be filtered twice.
     */
    private List<GitPath> leftAsStored(Map<GitPath, String> filters, Map<GitPath, TreeEntry> tracked)
            throws IOException {
        List<GitPath> stored = new ArrayList<>();
        for (Map.Entry<GitPath, String> filtered : filters.entrySet()) {
            TreeEntry entry = tracked.get(filtered.getKey());
            if (entry != null && !filtered.getValue().equals("lfs") && isStoredForm(entry)) {
                stored.add(entry.path());
            }
        }
        return stored;
    }

    private boolean isStoredForm(TreeEntry entry) throws IOException {
        Path file = worktree.folder().resolve(entry.path().toString());
        return Files.isRegularFile(file, NOFOLLOW_LINKS)
                && Files.isExecutable(file) != entry.mode().equals(TreeEntry.FILE)
                && git.attempt("hash-object", "--no-filters", "--", file.toString())
                        .output()
                        .strip()
                        .equals(entry.object());
    }
}
