package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.concurrent.Backoff;
import dev.workboard.domain.Values;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Decides what a merge queue tries next, from what it has seen so far. It is a value, and none of it is needed for safety: a queue that has
 * forgotten it only tries more.
 *
 * @param suspects how many changes at the queue's head are known to hold a bad one; 0 if none is
 * @param setAside the changes that could not be tried or landed alone, which wait while the others go ahead
 */
record QueueState(int suspects, Map<ChangeRound, Retry> setAside) {
    static final int LARGEST_BATCH = 64;
    static final QueueState FRESH = new QueueState(0, Map.of());

    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(10));

    /** A change in the queue. An overridden one is not checked, so it lands alone. */
    record Waiting(ChangeRound round, boolean overridden) {}

    record Retry(long at, int failures) {}

    /** Returns the changes to try together now, or none. After a failure that is the first half of the suspects. */
    List<ChangeRound> next(List<Waiting> queue, long now) {
        Optional<Waiting> due = queue.stream()
                .filter(waiting ->
                        setAside.containsKey(waiting.round) && requireNonNull(setAside.get(waiting.round)).at <= now)
                .findFirst();
        List<Waiting> free = Values.without(queue, waiting -> setAside.containsKey(waiting.round));
        if (due.isPresent() && (suspects == 0 || free.isEmpty())) {
            return List.of(due.get().round);
        }
        if (!free.isEmpty() && free.get(0).overridden) {
            return List.of(free.get(0).round);
        }
        return free.stream()
                .takeWhile(waiting -> !waiting.overridden)
                .limit(suspects == 0 ? LARGEST_BATCH : Math.max(1, suspects / 2))
                .map(Waiting::round)
                .toList();
    }

    /** The checks of a batch have failed. A change that fails alone leaves the queue. */
    QueueState afterFailure(List<ChangeRound> batch) {
        return new QueueState(batch.size() == 1 ? 0 : batch.size(), setAside);
    }

    /** A batch could not be built, checked or landed. Several changes are split as after a failure, and a single one is set aside. */
    QueueState afterFault(List<ChangeRound> batch, long now) {
        if (batch.size() > 1) {
            return afterFailure(batch);
        }
        Retry last = setAside.get(batch.get(0));
        int failures = last == null ? 1 : last.failures + 1;
        Map<ChangeRound, Retry> more = new HashMap<>(setAside);
        more.put(batch.get(0), new Retry(now + BACKOFF.after(failures).toMillis(), failures));
        return new QueueState(0, Map.copyOf(more));
    }

    /** When a change that was set aside lands, the fault may have been the repository's and be over, so all are tried together again. */
    QueueState afterLanding(List<ChangeRound> batch) {
        return batch.stream().anyMatch(setAside::containsKey)
                ? FRESH
                : new QueueState(Math.max(0, suspects - batch.size()), setAside);
    }

    /** Forgets the changes that have left the queue. */
    QueueState within(List<Waiting> queue) {
        Map<ChangeRound, Retry> left = new HashMap<>(setAside);
        left.keySet().retainAll(queue.stream().map(Waiting::round).collect(Collectors.toSet()));
        return new QueueState(suspects, Map.copyOf(left));
    }
}
