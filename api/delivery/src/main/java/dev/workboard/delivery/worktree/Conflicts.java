package dev.workboard.delivery.worktree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.BlobReader;
import dev.workboard.delivery.git.TreeEntry;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which conflicts a worker has left unresolved. As for {@code git add --all}, editing a file resolves it. One that Git's index still
 * calls unmerged and that nobody has touched is unresolved, with or without markers, and so is any that has Git's markers in it.
 *
 * @param start the commit with the files as the merge left them
 * @param merged the paths that were in conflict after Workboard's merge
 * @param index the worker's index, if it could be read
 */
record Conflicts(
        BareRepository store,
        String start,
        List<String> merged,
        @Nullable List<TreeEntry> index) {
    private static final int LONGEST_READ = 16 << 20;
    private static final Pattern ANY_MARKER = Pattern.compile("^(<{7,}|>{7,}) ", Pattern.MULTILINE);

    /** Workboard's merges name their sides by commits, which tells their markers from those in a text about Git. */
    private static final Pattern OWN_MARKER = Pattern.compile("^(<{7,}|>{7,}) [0-9a-f]{40}\\b", Pattern.MULTILINE);

    List<String> unresolvedIn(String tree) throws IOException {
        Set<String> unmerged = index == null
                ? Set.copyOf(merged)
                : index.stream()
                        .filter(entry -> entry.stage() > 0)
                        .map(entry -> entry.path().toString())
                        .collect(Collectors.toSet());
        Set<String> suspects = new TreeSet<>(merged);
        suspects.addAll(unmerged);
        if (suspects.isEmpty()) {
            return List.of();
        }
        Map<String, TreeEntry> now = entriesAt(tree, suspects);
        Map<String, TreeEntry> before = store.has(start) ? entriesAt(start, suspects) : Map.of();
        Set<String> unresolved = new TreeSet<>();
        for (String path : unmerged) {
            TreeEntry left = merged.contains(path) ? before.get(path) : sideThatGitLeaves(path);
            if (Objects.equals(objectOf(now.get(path)), objectOf(left))) {
                unresolved.add(path);
            }
        }
        BlobReader.each(store, now.values().stream().filter(TreeEntry::isFile).toList(), (entry, content, size) -> {
            String path = entry.path().toString();
            String text = new String(content.readNBytes((int) Math.min(size, LONGEST_READ)), ISO_8859_1);
            if ((unmerged.contains(path) ? ANY_MARKER : OWN_MARKER)
                    .matcher(text)
                    .find()) {
                unresolved.add(path);
            }
        });
        return List.copyOf(unresolved);
    }

    /** Where Git cannot write markers, it leaves our side in the file, or else theirs. */
    private @Nullable TreeEntry sideThatGitLeaves(String path) {
        return requireNonNull(index).stream()
                .filter(entry -> entry.stage() > 1 && entry.path().toString().equals(path))
                .min(Comparator.comparingInt(TreeEntry::stage))
                .orElse(null);
    }

    private static @Nullable String objectOf(@Nullable TreeEntry entry) {
        return entry == null ? null : entry.object();
    }

    private Map<String, TreeEntry> entriesAt(String tree, Set<String> paths) throws IOException {
        return store.entries(tree).stream()
                .filter(entry -> paths.contains(entry.path().toString()))
                .collect(Collectors.toMap(entry -> entry.path().toString(), entry -> entry, (first, second) -> first));
    }
}
