package dev.workboard.delivery.landing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookaheadTest {
    @Test
    void aFewChangesShareOneRunAndManyUseTheFreePlaces() {
        assertThat(Lookahead.next(8, 0, Set.of(), 4)).containsExactly(8);
        assertThat(Lookahead.next(40, 0, Set.of(), 4)).containsExactly(5, 10, 15, 40);
        assertThat(Lookahead.next(40, 0, Set.of(), 1)).containsExactly(40);
    }

    @Test
    void laterChangesAreCheckedOnTopOfThoseThatAreBeingChecked() {
        assertThat(Lookahead.next(5, 0, Set.of(3), 2)).containsExactly(5);
        assertThat(Lookahead.next(5, 0, Set.of(3), 1)).isEmpty();
        assertThat(Lookahead.next(5, 0, Set.of(5), 4)).isEmpty();
    }

    /** Plays a queue through, in which every commit that holds a bad change fails, and returns how many rounds of checks that takes. */
    private static int rounds(int changes, Set<Integer> bad, int places) {
        List<Integer> queue =
                new ArrayList<>(IntStream.rangeClosed(1, changes).boxed().toList());
        Set<Integer> blamed = new HashSet<>();
        int rounds = 0;
        for (int failed = 0; !queue.isEmpty(); rounds++) {
            List<Integer> lengths = Lookahead.next(queue.size(), failed, Set.of(), places);
            assertThat(lengths)
                    .hasSizeBetween(1, places)
                    .isSorted()
                    .doesNotHaveDuplicates()
                    .allMatch(length -> length <= queue.size());
            long good =
                    queue.stream().takeWhile(change -> !bad.contains(change)).count();
            int passed = lengths.stream().filter(length -> length <= good).reduce(0, Math::max);
            failed = Math.max(
                    0,
                    lengths.stream().filter(length -> length > good).findFirst().orElse(failed) - passed);
            queue.subList(0, passed).clear();
            if (failed == 1) {
                blamed.add(queue.remove(0));
                failed = 0;
            }
        }
        assertThat(blamed).isEqualTo(bad);
        return rounds;
    }

    @ParameterizedTest
    @CsvSource({"1, 8", "2, 6", "4, 4", "8, 3"})
    void aQueueOfFortyWithAnyBadChangeIsThroughInFewRounds(int places, int mostRounds) {
        assertThat(IntStream.rangeClosed(1, 40).map(bad -> rounds(40, Set.of(bad), places)))
                .allMatch(rounds -> rounds <= mostRounds);
    }

    @Test
    void twoBadChangesOfFortyCostFewerThanSixRoundsOnAverage() {
        IntSummaryStatistics rounds = IntStream.rangeClosed(1, 40)
                .flatMap(first ->
                        IntStream.rangeClosed(first + 1, 40).map(second -> rounds(40, Set.of(first, second), 4)))
                .summaryStatistics();

        assertThat(rounds.getAverage()).isLessThan(6);
        assertThat(rounds.getMax()).isEqualTo(7);
    }
}
