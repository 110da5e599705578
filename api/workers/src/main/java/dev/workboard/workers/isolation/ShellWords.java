package dev.workboard.workers.isolation;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes words so that a shell reads them back unchanged. */
public final class ShellWords {
    private ShellWords() {}

    public static String join(List<String> words) {
        return words.stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }
}
