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
                    ? divide(0, failed, places + 1, places).stream()
                            .filter(length -> length < failed)
                            .toList()
                    : List.of();
        }
        int covered = running.stream().max(Comparator.naturalOrder()).orElse(0);
        int worthwhile = (changes - covered + CHANGES_PER_PLACE - 1) / CHANGES_PER_PLACE;
        return divide(covered, changes, Math.min(places - running.size(), worthwhile), places);
    }

    /**
     * Divides the changes after {@code from} and up to {@code to} into parts, and returns where each ends.
     *
     * <p>With four places, one round finds the bad change among 5, and two rounds among 25. A part of 10 therefore costs as much as one of 25.
     * So the last parts are as long as their rounds allow, and the first ones need a round less: 40 changes become 5, 5, 5 and 25.
     */
    private static List<Integer> divide(int from, int to, int parts, int places) {
        if (parts <= 0) {
            return List.of();
        }
        int count = Math.min(parts, to - from);
        int shorter = IntStream.iterate(1, size -> size * (places + 1))
                .filter(size -> parts * size * (places + 1) >= to - from)
                .findFirst()
                .orElseThrow();
        int longer = shorter * (places + 1);
        return IntStream.rangeClosed(1, count)
                .mapToObj(part -> Math.max(from + part * shorter, to - (count - part) * longer))
                .toList();
    }
}
