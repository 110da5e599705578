package dev.workboard.delivery.worktree;

import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.GitPath;
import dev.workboard.domain.repository.GeneratedFiles;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a worktree holds that is not the worker's change.
 *
 * @param copied the paths that were copied from the person's checkout, which never land
 */
public record Exclusions(GeneratedFiles generated, List<String> copied) {
    public static final Exclusions NONE = new Exclusions(GeneratedFiles.NONE, List.of());

    /** Writes a pattern that matches one path and nothing else. */
    static String pattern(String path) {
        return "/" + path.replaceAll("[\\\\*?\\[ ]", "\\\\$0").replace('\n', '?');
    }

    List<String> patterns() {
        return Stream.concat(generated.untracked().stream(), copied.stream())
                .map(Exclusions::pattern)
                .toList();
    }

    String asIgnoreList() {
        return patterns().stream().map(pattern -> pattern + "\n").collect(joining());
    }

    public boolean isCopied(GitPath path) {
        return copied.stream().anyMatch(known -> path.isWithin(GitPath.of(known)));
    }
}
