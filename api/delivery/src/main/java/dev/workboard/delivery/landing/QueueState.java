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
import java.util.stream.Stream;

/**
 * Decides which changes a merge queue takes next, from the trouble that it has had with them. It is a value, and none of it is needed for
 * safety: a queue that has forgotten it only tries more.
 *
 * @param setAside the changes that could not be tried or landed alone, which wait while the others go ahead
 */
record QueueState(Map<ChangeRound, Retry> setAside) {
    static final int LONGEST_TRAIN = 64;
    static final QueueState FRESH = new QueueState(Map.of());

    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(10));

    /** A change in the queue. An overridden one is not checked, so it lands alone. */
    record Waiting(ChangeRound round, boolean overridden) {}

    record Retry(long at, int failures) {}

    /** Returns the changes that are to be in the train, which holds the {@code taken} ones so far. Those keep their places at its front. */
    List<ChangeRound> next(List<Waiting> queue, List<ChangeRound> taken, long now) {
        Optional<Waiting> due = queue.stream()
                .filter(waiting ->
                        setAside.containsKey(waiting.round) && requireNonNull(setAside.get(waiting.round)).at <= now)
                .findFirst();
        List<Waiting> free =
                Values.without(queue, waiting -> setAside.containsKey(waiting.round) || taken.contains(waiting.round));
        Optional<Waiting> alone =
                due.or(() -> free.stream().limit(1).filter(Waiting::overridden).findFirst());
        if (alone.isPresent()) {
            return taken.isEmpty() ? List.of(alone.get().round) : taken;
        }
        if (queue.stream().anyMatch(waiting -> waiting.overridden && taken.contains(waiting.round))) {
            return taken;
        }
        return Stream.concat(
                        taken.stream(),
                        free.stream().takeWhile(waiting -> !waiting.overridden).map(Waiting::round))
                .limit(LONGEST_TRAIN)
                .toList();
    }

    /** A change could not be built, checked or landed by itself. */
    QueueState afterFault(ChangeRound round, long now) {
        Retry last = setAside.get(round);
        int failures = last == null ? 1 : last.failures + 1;
        Map<ChangeRound, Retry> more = new HashMap<>(setAside);
        more.put(round, new Retry(now + BACKOFF.after(failures).toMillis(), failures));
        return new QueueState(Map.copyOf(more));
    }

    /** When a change that was set aside lands, the fault may have been the repository's and be over, so all are tried together again. */
    QueueState afterLanding(List<ChangeRound> batch) {
        return batch.stream().anyMatch(setAside::containsKey) ? FRESH : this;
    }

    QueueState without(ChangeRound round) {
        Map<ChangeRound, Retry> left = new HashMap<>(setAside);
        left.remove(round);
        return new QueueState(Map.copyOf(left));
    }

    /** Forgets the changes that are not among these. */
    QueueState within(List<Waiting> queue) {
        Map<ChangeRound, Retry> left = new HashMap<>(setAside);
        left.keySet().retainAll(queue.stream().map(Waiting::round).collect(Collectors.toSet()));
        return new QueueState(Map.copyOf(left));
    }
}
