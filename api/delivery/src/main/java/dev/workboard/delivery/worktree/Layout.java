package dev.workboard.delivery.worktree;

import dev.workboard.delivery.git.TreeEntry;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a worktree is filled from. It is plain data and names no program, so a runner can be sent it.
 *
 * @param pinned the commit that is laid out. The others differ from it only on a runner, or during a conflict.
 * @param files the commit whose files the folder gets
 * @param head the commit that the worker's repository is at; where it differs from {@code files}, the difference is staged
 * @param conflicts the sides of the conflicts in the worker's index
 * @param refs the tags and branches that the worker's repository has, by their whole names
 * @param config its settings
 * @param excludes its ignore list, beside those in the files
 */
public record Layout(
        String pinned,
        String files,
        String head,
        String branch,
        List<TreeEntry> conflicts,
        Map<String, String> refs,
        Map<String, String> config,
        String excludes,
        String attributes,
        List<Submodule> submodules) {
    /** {@code source} is where its large files are fetched from. A runner is not told. */
    public record Submodule(String path, @Nullable String source, Layout layout) {}

    public Layout at(String otherHead, List<TreeEntry> otherConflicts) {
        return new Layout(
                pinned, files, otherHead, branch, otherConflicts, refs, config, excludes, attributes, submodules);
    }

    /** Returns all objects that the layout names. */
    public Stream<String> objects() {
        return Stream.of(
                        Stream.of(pinned, files, head),
                        conflicts.stream().filter(side -> !side.isSubmodule()).map(TreeEntry::object),
                        refs.values().stream(),
                        submodules.stream().flatMap(submodule -> submodule.layout.objects()))
                .flatMap(objects -> objects);
    }
}
