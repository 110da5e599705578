package dev.workboard.delivery.landing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookaheadTest {
    @Test
    void aFewChangesShareOneRunAndManyUseTheFreePlaces() {
        assertThat(Lookahead.next(8, 0, Set.of(), 4)).containsExactly(8);
        assertThat(Lookahead.next(40, 0, Set.of(), 4)).containsExactly(10, 20, 30, 40);
        assertThat(Lookahead.next(40, 0, Set.of(), 1)).containsExactly(40);
    }

    @Test
    void laterChangesAreCheckedOnTopOfThoseThatAreBeingChecked() {
        assertThat(Lookahead.next(5, 0, Set.of(3), 2)).containsExactly(5);
        assertThat(Lookahead.next(5, 0, Set.of(3), 1)).isEmpty();
        assertThat(Lookahead.next(5, 0, Set.of(5), 4)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 7", "2, 5", "4, 3", "8, 2"})
    void anyBadChangeOfFortyIsFoundInFewRounds(int places, int mostRounds) {
        for (int bad = 1; bad <= 40; bad++) {
            int landed = 0;
            int failed = 0;
            for (int round = 1; failed != 1; round++) {
                List<Integer> lengths = Lookahead.next(40 - landed, failed, Set.of(), places);
                assertThat(round).isLessThanOrEqualTo(mostRounds);
                assertThat(lengths).hasSizeBetween(1, places);
                int good = bad - landed - 1;
                int passed = lengths.stream().filter(length -> length <= good).reduce(0, Math::max);
                failed = lengths.stream()
                                .filter(length -> length > good)
                                .findFirst()
                                .orElse(failed)
                        - passed;
                landed += passed;
            }
            assertThat(landed).isEqualTo(bad - 1);
        }
    }
}
