package dev.workboard.domain.card;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Text;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Something about a change that a person must see before it lands. {@code subject} is the path or the test that it concerns. */
public record Flag(Kind kind, @FreeText String subject) {
    /** A change records at most this many flags, the gravest kinds first. */
    public static final int MOST = 100;

    private static final int NAMED_OF_A_KIND = 10;

    public enum Kind {
        SECRET("These files look like secrets"),
        NEW_SUBMODULE("These submodules would be fetched from a new address"),
        OUTSIDE_LINK("These links lead out of the repository"),
        NESTED_REPOSITORY("These folders are Git repositories of their own, of which only the files can land"),
        SUBMODULE_EDIT("These edits are inside submodules, and cannot land"),
        COMPILED_PROGRAM("These files are compiled programs"),
        LEFTOVER("These files look like leftovers"),
        GENERATED("The setup or the checks rewrite these files"),
        UNCHANGED("It is the same change that was sent back by"),
        ALREADY_LANDED("All of it is already on the branch"),
        GUARDED("It changes files that decide how work is checked or how agents behave"),
        TEST_DELETED("It deletes tests in"),
        TEST_CHANGED("It passes only with its own versions of these test files"),
        TEST_MISSING("These tests ran on the branch, and are now missing or skipped");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        /** Whether such a file stays out of the log and the clone until a person agrees. */
        public boolean withholds() {
            return this == SECRET || this == NEW_SUBMODULE;
        }
    }

    /** Says in a sentence for each kind what some flags are about. */
    public static String describe(List<Flag> flags, int namedOfAKind) {
        return flags.stream()
                .collect(Collectors.groupingBy(
                        Flag::kind, TreeMap::new, Collectors.mapping(Flag::subject, Collectors.toList())))
                .entrySet()
                .stream()
                .map(ofKind -> ofKind.getKey().words + ": " + Text.some(ofKind.getValue(), namedOfAKind) + ".")
                .collect(joining(" "));
    }

    public static String describe(List<Flag> flags) {
        return describe(flags, NAMED_OF_A_KIND);
    }

    /** Returns those of some flags that are recorded. Each kind gets its share, so that many of one kind hide no other. */
    public static List<Flag> bounded(Collection<Flag> flags) {
        Map<Kind, List<Flag>> byKind =
                flags.stream().distinct().collect(Collectors.groupingBy(Flag::kind, TreeMap::new, Collectors.toList()));
        return byKind.values().stream()
                .flatMap(ofKind -> ofKind.stream().limit(MOST / byKind.size()))
                .map(flag -> new Flag(flag.kind, Text.cut(flag.subject, 300)))
                .toList();
    }
}
