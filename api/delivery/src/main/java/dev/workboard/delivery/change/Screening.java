package dev.workboard.delivery.change;

import dev.workboard.delivery.git.AttributeFiles;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.Submodules;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Flag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers all that the screen finds in a worktree's work, and decides what of it stays out of the log until a person agrees. */
final class Screening {
    private Screening() {}

    static List<Flag> flagsOf(Project project, Worktree worktree, CapturedCommit work, List<FileChange> changes)
            throws IOException, UnusableChange {
        BareRepository store = worktree.store();
        Map<GitPath, String> filters = worktree.filtersOf(changes.stream()
                .filter(file -> file.after().isFile())
                .map(FileChange::path)
                .toList());
        return flagsOf(project, store, filters, work, changes);
    }

    /** Screens a commit that was made elsewhere, by the attributes that it has itself. */
    static List<Flag> flagsOf(Project project, BareRepository store, CapturedCommit work)
            throws IOException, UnusableChange {
        List<FileChange> changes = store.changes(work.base(), work.commit());
        try (AttributeFiles attributes = AttributeFiles.of(store, work.commit())) {
            Map<GitPath, String> filters = AttributeFiles.filtersOf(
                    attributes.git(),
                    changes.stream()
                            .filter(file -> file.after().isFile())
                            .map(FileChange::path)
                            .toList());
            return flagsOf(project, store, new HashMap<>(filters), work, changes);
        }
    }

    private static List<Flag> flagsOf(
            Project project,
            BareRepository store,
            Map<GitPath, String> filters,
            CapturedCommit work,
            List<FileChange> changes)
            throws IOException, UnusableChange {
        filters.values().removeIf("lfs"::equals);
        return Stream.of(
                        FileScreen.of(store, work.base(), work.commit(), changes, filters.keySet()),
                        noLongerEncrypted(store, work.base(), changes, filters.keySet()),
                        screenSubmodules(project, store, work.commit(), work.base(), changes),
                        work.flags())
                .flatMap(List::stream)
                .toList();
    }

    /** Flags the files that the branch's attributes would encrypt, and that the change's own attributes store as plain text. */
    private static List<Flag> noLongerEncrypted(
            BareRepository store, String base, List<FileChange> changes, Set<GitPath> filtered) throws IOException {
        if (changes.stream().noneMatch(change -> change.path().fileName().equals(".gitattributes"))) {
            return List.of();
        }
        try (AttributeFiles attributes = AttributeFiles.of(store, base)) {
            List<GitPath> plain = changes.stream()
                    .filter(change -> change.after().isFile() && !filtered.contains(change.path()))
                    .map(FileChange::path)
                    .toList();
            return AttributeFiles.filtersOf(attributes.git(), plain).entrySet().stream()
                    .filter(file -> !file.getValue().equals("lfs") && store.settings.definesFilter(file.getValue()))
                    .map(file -> new Flag(Flag.Kind.SECRET, file.getKey().toString()))
                    .toList();
        }
    }

    /** Flags each submodule with an address that nobody has agreed to. The others must be at commits that their remotes have. */
    private static List<Flag> screenSubmodules(
            Project project, BareRepository store, String commit, String base, List<FileChange> changes)
            throws IOException, UnusableChange {
        if (changes.stream()
                .noneMatch(change ->
                        change.after().isSubmodule() || change.path().bytes().equals(".gitmodules"))) {
            return List.of();
        }
        Submodules submodules = new Submodules(project.remote());
        Set<String> known = submodules.of(store, base).stream()
                .map(Submodules.Declared::url)
                .collect(Collectors.toSet());
        List<Submodules.Declared> declared = submodules.of(store, commit);
        for (FileChange change : changes) {
            if (change.after().isSubmodule()
                    && declared.stream()
                            .noneMatch(submodule ->
                                    submodule.path().equals(change.path().toString()))) {
                throw new UnusableChange(
                        CardChange.ReturnCause.UNUSABLE,
                        change.path()
                                + " points to a commit of another repository, and .gitmodules does not say which.");
            }
        }
        requireSubmodules(
                project,
                declared.stream()
                        .filter(submodule -> known.contains(submodule.url()))
                        .toList(),
                changes);
        return declared.stream()
                .filter(submodule -> !known.contains(submodule.url()))
                .map(submodule -> new Flag(Flag.Kind.NEW_SUBMODULE, submodule.path()))
                .toList();
    }

    static void requireSubmodules(Project project, List<Submodules.Declared> declared, List<FileChange> changes)
            throws IOException, UnusableChange {
        for (Submodules.Declared submodule : declared) {
            if (changes.stream().anyMatch(change -> change.path().toString().equals(submodule.path()))
                    && new Submodules(project.remote()).locate(submodule).isEmpty()) {
                throw new UnusableChange(
                        CardChange.ReturnCause.UNUSABLE,
                        "The submodule " + submodule.path() + " is at " + submodule.commit()
                                + ", which its remote does not have, so nobody else could check it out. Check out a commit that it has.");
            }
        }
    }

    /** Returns the entries that take the files out of a change which need a person's consent. What the clone has already needs none. */
    static List<TreeEntry> withheld(Project project, List<FileChange> changes, List<Flag> flags) throws IOException {
        Set<String> paths = flags.stream()
                .filter(flag -> flag.kind().withholds())
                .map(Flag::subject)
                .collect(Collectors.toSet());
        boolean newSubmodule = flags.stream().anyMatch(flag -> flag.kind() == Flag.Kind.NEW_SUBMODULE);
        List<TreeEntry> entries = new ArrayList<>();
        for (FileChange change : changes) {
            String path = change.path().toString();
            if ((newSubmodule
                            && (path.equals(".gitmodules")
                                    || (paths.contains(path) && change.after().isSubmodule())))
                    || (paths.contains(path)
                            && project.copy()
                                            .git
                                            .attempt(
                                                    "cat-file",
                                                    "-e",
                                                    change.after().object())
                                            .status()
                                    != 0)) {
                entries.add(change.before());
            }
        }
        return entries;
    }
}
