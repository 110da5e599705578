package dev.workboard.domain.repository;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the setup and the checks write into a checkout, apart from what Git ignores.
 *
 * @param untracked new files, and new folders with a slash at the end
 * @param rewritten tracked files that they change or delete
 */
public record GeneratedFiles(@FreeText List<String> untracked, List<Rewritten> rewritten) {
    public static final GeneratedFiles NONE = new GeneratedFiles(List.of(), List.of());

    /** {@code blob} is Git's id of the content that they leave, which is all zeros for a deleted file. */
    public record Rewritten(@FreeText String path, @Retained String blob) {}

    public boolean isUntracked(String path) {
        return untracked.stream().anyMatch(known -> known.endsWith("/") ? path.startsWith(known) : path.equals(known));
    }

    public List<String> paths() {
        return Stream.concat(untracked.stream(), rewritten.stream().map(Rewritten::path))
                .toList();
    }
}
