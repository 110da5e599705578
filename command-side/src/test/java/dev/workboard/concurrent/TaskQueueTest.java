package dev.workboard.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.domain.Unavailable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TaskQueueTest {
    private final Scheduler scheduler = new Scheduler();

    @AfterEach
    void close() {
        scheduler.close();
    }

    @Test
    void tasksRunInOrderAndAFailureStopsNoOther() {
        TaskQueue queue = scheduler.queue("test");
        List<Integer> done = new ArrayList<>();

        queue.execute(() -> {
            throw new Unavailable("The log is away.", null);
        });
        IntStream.range(0, 1000).forEach(number -> queue.execute(() -> done.add(number)));

        assertThat(queue.closeAndAwait(Duration.ofMinutes(1))).isTrue();
        assertThat(done).isEqualTo(IntStream.range(0, 1000).boxed().toList());
    }

    @Test
    void aFullQueueRefusesAndAnAbortEndsWhatRunsAndDropsWhatWaits() {
        TaskQueue queue = scheduler.boundedQueue("test", 1, 1, "It is full.");
        CompletableFuture<Void> began = new CompletableFuture<>();
        AtomicBoolean waitingRan = new AtomicBoolean();
        queue.execute(() -> {
            began.complete(null);
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
        });
        queue.execute(() -> waitingRan.set(true));
        began.join();

        assertThatThrownBy(() -> queue.execute(() -> {})).isInstanceOf(Unavailable.class);
        queue.abort();

        assertThat(queue.closeAndAwait(Duration.ofMinutes(1))).isTrue();
        assertThat(waitingRan).isFalse();
    }
}
