package dev.workboard.maintenance.importing;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a team's own words for statuses and priorities into Workboard's, and remembers each one that it had to guess. */
final class ValueMapping {
    static final String ARCHIVED = "archived";

    private static final Map<String, String> STATUSES = meanings(
            Map.of(
                    "triage",
                    "triage inbox",
                    "backlog",
                    "backlog icebox deferred ideas someday later",
                    "todo",
                    "todo open new reopened planned unstarted selectedfordevelopment",
                    "scheduled",
                    "scheduled",
                    "ready",
                    "ready",
                    "running",
                    "running inprogress doing started indevelopment",
                    "review",
                    "review inreview codereview",
                    "blocked",
                    "blocked onhold",
                    "done",
                    "done closed resolved complete completed fixed finished shipped released",
                    ARCHIVED,
                    "archived canceled cancelled wontdo wontfix duplicate rejected declined notplanned obsolete invalid cannotreproduce tombstone"));
    private static final Map<String, String> PRIORITIES = meanings(Map.of(
            "urgent", "urgent highest blocker critical p0",
            "high", "high major p1",
            "normal", "normal medium nopriority none p2",
            "low", "low lowest minor trivial p3 p4"));

    private final Map<String, String> statuses = new HashMap<>(STATUSES);
    private final Map<String, String> priorities = new HashMap<>(PRIORITIES);
    private final Map<String, Integer> guesses = new TreeMap<>();

    /** Takes the user's own meanings: for each word a status, {@code archived} or a priority. */
    ValueMapping(Map<String, String> given) {
        given.forEach((word, meaning) -> {
            String meant = meaning.strip().toLowerCase(Locale.ROOT);
            if (!STATUSES.containsValue(meant) && !PRIORITIES.containsValue(meant)) {
                throw Refusal.invalid("--map " + word + "=" + meaning + " names no status or priority. Use one of "
                        + String.join(", ", new TreeSet<>(STATUSES.values())) + "; or low, normal, high, urgent.");
            }
            (STATUSES.containsValue(meant) ? statuses : priorities).put(plain(word), meant);
        });
    }

    private static Map<String, String> meanings(Map<String, String> words) {
        return words.entrySet().stream()
                .flatMap(meaning -> Pattern.compile(" ")
                        .splitAsStream(meaning.getValue())
                        .map(word -> Map.entry(word, meaning.getKey())))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static String plain(String word) {
        return SheetColumn.plain(word).replaceAll("['’]", "");
    }

    /**
     * Returns a status, or {@link #ARCHIVED} for work that was given up.
     *
     * @param resolution how the work ended, if the tracker says that it has
     */
    String status(String word, @Nullable String resolution, boolean hasCompletionDate) {
        boolean givenUp = resolution != null && ARCHIVED.equals(statuses.get(plain(resolution)));
        String known = statuses.get(plain(word));
        if (known != null) {
            return givenUp && known.equals("done") ? ARCHIVED : known;
        }
        String guess = givenUp ? ARCHIVED : resolution != null || hasCompletionDate ? "done" : "backlog";
        guesses.merge("the status \"" + Text.cut(word, 60) + "\" as " + guess, 1, Integer::sum);
        return guess;
    }

    /** Jira's names for priorities often begin with a rank, as in "2 - High". */
    String priority(String word) {
        String known =
                priorities.getOrDefault(plain(word), priorities.get(plain(word).replaceFirst("^p?\\d\\W*", "")));
        if (known == null) {
            guesses.merge("the priority \"" + Text.cut(word, 60) + "\" as normal", 1, Integer::sum);
        }
        return requireNonNullElse(known, "normal");
    }

    List<String> guesses() {
        return guesses.entrySet().stream()
                .map(guess -> "Guessed " + guess.getKey() + ", for " + guess.getValue()
                        + (guess.getValue() == 1 ? " card." : " cards."))
                .toList();
    }
}
