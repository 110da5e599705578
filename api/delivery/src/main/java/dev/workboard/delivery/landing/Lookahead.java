package dev.workboard.delivery.landing;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Decides which commits of a {@link Train} are checked next. Each commit holds those before it, so a check is named by its length: the number
 * of changes that it holds.
 */
final class Lookahead {
    /** While nothing has failed, a further place is used only for this many changes, since one run that passes serves them all. */
    private static final int CHANGES_PER_PLACE = 8;

    private Lookahead() {}

    /**
     * Returns the lengths at which to start checks now.
     *
     * @param changes the length of the train
     * @param failed the shortest length that has failed, or 0
     * @param running the lengths that are being checked
     * @param places how many checks may run at once
     */
    static List<Integer> next(int changes, int failed, Set<Integer> running, int places) {
        if (failed > 0) {
            // The checks of a round end together, and the next round divides what they have left in doubt.
            return running.isEmpty()
                    ? spread(0, failed, places + 1).stream()
                            .filter(length -> length < failed)
                            .toList()
                    : List.of();
        }
        int covered = running.stream().max(Comparator.naturalOrder()).orElse(0);
        int worthwhile = (changes - covered + CHANGES_PER_PLACE - 1) / CHANGES_PER_PLACE;
        return spread(covered, changes, Math.min(places - running.size(), worthwhile));
    }

    /** Divides the changes after {@code from} and up to {@code to} into even parts, and returns where each ends. */
    private static List<Integer> spread(int from, int to, int parts) {
        return IntStream.rangeClosed(1, parts)
                .mapToObj(part -> from + (to - from) * part / parts)
                .filter(length -> length > from)
                .distinct()
                .toList();
    }
}
