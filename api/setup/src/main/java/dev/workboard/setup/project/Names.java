package dev.workboard.setup.project;

import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes names for repositories, boards and checks. */
public final class Names {
    private static final int LONGEST = 30;

    private Names() {}

    /** Returns the name, or if that is taken, the name with the lowest number that is not. */
    public static String free(String name, Predicate<String> taken) {
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? name : name + "-" + number)
                .filter(taken.negate())
                .findFirst()
                .orElseThrow();
    }

    static String slug(String text, String otherwise) {
        String words = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String slug = words.substring(0, Math.min(LONGEST, words.length())).replaceAll("^-|-$", "");
        return slug.isEmpty() ? otherwise : slug;
    }
}
