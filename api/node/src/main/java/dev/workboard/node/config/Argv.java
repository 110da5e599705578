package dev.workboard.node.config;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** A program and its arguments. Given as one text, it is split at spaces outside quotes; no shell ever sees it. */
public record Argv(List<String> words) {
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"']++)++");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Argv {
        if (words.isEmpty() || words.stream().anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException("a command is a program and its arguments");
        }
    }

    /** Returns the command that gives a line to a shell. */
    public static Argv inShell(String line) {
        return new Argv(List.of("sh", "-c", line));
    }

    /** Returns the command as a person would type it, but with no quotes. */
    public String asTyped() {
        return words.size() == 3 && equals(inShell(words.get(2))) ? words.get(2) : String.join(" ", words);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Argv parse(String line) {
        if (!WORD.matcher(line).replaceAll("").isBlank()) {
            throw new IllegalArgumentException("a quote in the command is not closed");
        }
        return new Argv(WORD.matcher(line)
                .results()
                .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
                .toList());
    }
}
