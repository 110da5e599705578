package dev.workboard.maintenance.importing;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
                    "running inprogress doing started indevelopment hooked",
                    "review",
                    "review inreview codereview",
                    "blocked",
                    "blocked onhold",
                    "done",
                    "done closed resolved complete completed fixed finished shipped released",
                    ARCHIVED,
                    "archived canceled cancelled wontdo wontfix duplicate rejected declined notplanned obsolete invalid cannotreproduce tombstone"));
    private static final Map<String, String> PRIORITIES = meanings(Map.of(
            "urgent", "urgent highest immediate blocker critical p0",
            "high", "high major p1",
            "normal", "normal medium nopriority none p2",
            "low", "low lowest minor trivial p3 p4"));

    private final Map<String, String> statuses = new HashMap<>(STATUSES);
    private final Map<String, String> priorities = new HashMap<>(PRIORITIES);
    private final Map<String, Integer> guesses = new TreeMap<>();

    /** Takes the user's own meanings: for each word a status, {@code archived} or a priority. */
    ValueMapping(Map<String, String> given) {
        Translations.STATUSES.forEach(
                (word, english) -> statuses.putIfAbsent(plain(word), STATUSES.get(plain(english))));
        Translations.PRIORITIES.forEach(
                (word, english) -> priorities.putIfAbsent(plain(word), PRIORITIES.get(plain(english))));
        given.forEach((word, meaning) -> {
            String meant = meaning.strip().toLowerCase(Locale.ROOT);
            if (!STATUSES.containsValue(meant) && !PRIORITIES.containsValue(meant)) {
                if (HeaderNames.isColumn(meant)) {
                    return;
                }
                throw Refusal.invalid(
                        "--map " + word + "=" + meaning + " names no status, priority or column. Use one of "
                                + String.join(", ", new TreeSet<>(STATUSES.values()))
                                + "; low, normal, high, urgent; or a column such as title or notes.");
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

    /** Returns the status if it is known, and otherwise Jira's category for it, which is one of To Do, In Progress and Done. */
    String orCategory(String status, @Nullable String category) {
        if (statuses.containsKey(plain(status)) || category == null || !statuses.containsKey(plain(category))) {
            return status;
        }
        guesses.merge(
                "the status \"" + Text.cut(status, 60) + "\" as " + statuses.get(plain(category)) + " by its category",
                1,
                Integer::sum);
        return category;
    }

    /** Jira's names for priorities often begin with a rank, as in "2 - High". The name counts before the rank. */
    String priority(String word) {
        String known = Stream.of(
                        plain(word),
                        plain(word).replaceFirst("^p?\\d\\p{Punct}*", ""),
                        plain(word).replaceFirst("^(p\\d)\\D.*", "$1"))
                .map(priorities::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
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
