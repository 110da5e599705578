package dev.workboard.command;

import dev.workboard.domain.Footprint;
import dev.workboard.domain.Refusal;
import dev.workboard.log.RecentWrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.axonframework.modelling.command.Aggregate;

/** The aggregates and new events that one call holds until it ends. A call that would hold too much is refused. */
final class WorkingSet {
    private static final long LIMIT = Footprint.heapShare(6);

    /** What Axon keeps for each aggregate and each event of a call. */
    private static final int WRAPPING_BYTES = 512;

    private final Map<String, Aggregate<StreamAggregate>> loaded = new HashMap<>();
    private final List<RecentWrites.Fold> folds = new ArrayList<>();
    private long bytes;
    private boolean limited = true;

    /** The working set of the call that is running. */
    static WorkingSet current() {
        return CurrentUnitOfWork.get().getOrComputeResource("working set", key -> new WorkingSet());
    }

    /** Loads an aggregate only once in a call, because each load from the repository adds work to the commit. */
    Aggregate<StreamAggregate> load(String stream, Function<String, Aggregate<StreamAggregate>> repository) {
        Aggregate<StreamAggregate> aggregate = loaded.get(stream);
        if (aggregate == null) {
            aggregate = repository.apply(stream);
            loaded.put(stream, aggregate);
            add(WRAPPING_BYTES + footprintOf(stream));
        }
        return aggregate;
    }

    long footprintOf(String stream) {
        Aggregate<StreamAggregate> aggregate = loaded.get(stream);
        return aggregate == null ? 0 : aggregate.invoke(StreamAggregate::footprint);
    }

    /** Counts the events of a write, given their footprint. Each counts twice, since it is held both as an object and as its JSON. */
    void addEvents(int count, long footprint) {
        add((long) count * WRAPPING_BYTES + 2 * footprint);
    }

    /** Returns what each write of the call has made of its stream, in their order. A call without a limit keeps none. */
    List<RecentWrites.Fold> folds() {
        return limited ? folds : List.of();
    }

    void addFold(RecentWrites.Fold fold) {
        if (limited) {
            folds.add(fold);
        }
    }

    private void add(long more) {
        bytes += more;
        if (limited && bytes > LIMIT) {
            throw new Refusal(
                    Refusal.Reason.CALL_TOO_LARGE,
                    "This call would hold more than " + (LIMIT >> 20)
                            + " MiB of cards and changes in memory, and so changed nothing. "
                            + "Change fewer cards at a time, or give the server a larger heap.");
        }
    }

    long bytes() {
        return bytes;
    }

    /** Whether the call can take on more work, and still has room to write to all that it has loaded. */
    boolean hasRoom() {
        return bytes < LIMIT / 4;
    }

    void liftLimit() {
        limited = false;
    }
}
