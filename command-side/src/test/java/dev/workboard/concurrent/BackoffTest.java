package dev.workboard.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackoffTest {
    @Test
    void delaysDoubleUpToTheirLimit() {
        Backoff retry = new Backoff(Duration.ofMinutes(1), Duration.ofMinutes(15));
        assertThat(IntStream.of(1, 2, 3, 4, 5, 500)
                        .mapToObj(failures -> retry.after(failures).toMinutes()))
                .containsExactly(1L, 2L, 4L, 8L, 15L, 15L);
    }
}
