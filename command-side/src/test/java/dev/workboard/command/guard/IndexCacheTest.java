package dev.workboard.command.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexCacheTest {
    @ParameterizedTest
    @ValueSource(ints = {10, 100, 1000})
    void everySeekGivesWhatTheIndexHoldsAndFewAskIt(int range) {
        Random random = new Random(range);
        NavigableSet<Integer> index =
                new TreeSet<>(random.ints(range, 0, range).boxed().toList());
        IndexCache<Integer> cache = new IndexCache<>(Comparator.<Integer>naturalOrder());
        AtomicInteger reads = new AtomicInteger();
        for (int step = 0; step < 10_000; step++) {
            int row = random.nextInt(range);
            if (random.nextInt(3) == 0) {
                index.add(row);
                cache.add(row);
            } else {
                index.remove(row);
                cache.remove(row);
            }
            int from = random.nextInt(range);
            assertThat(cache.seek(from, () -> {
                        reads.incrementAndGet();
                        return index.tailSet(from).stream()
                                .limit(IndexCache.PAGE)
                                .toList();
                    }))
                    .isEqualTo(Optional.ofNullable(index.ceiling(from)));
        }
        assertThat(reads).hasValueLessThan(500);
    }
}
