package dev.workboard.projection;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Status;
import dev.workboard.log.EventLog;
import dev.workboard.log.RecentWrites;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Folds the writes of one type of stream, and stores each stream's state once in a batch. */
final class Projector<S> {
    /** A batch whose states hold more than this is stored early, within its transaction. */
    private static final long BATCH_BYTES = 16L << 20;

    /** {@code folded} is set if the latest state was folded here, and not handed over by the writer. */
    private record Changed<S>(@Nullable S stored, @Nullable S latest, long position, boolean folded) {}

    private final Sql sql;
    private final StateTable<S> table;
    private final List<View<S>> views;
    private final Map<String, Changed<S>> batch = new LinkedHashMap<>();
    private final Cache<String, S> cache;
    private long batchBytes;

    Projector(Sql sql, StateTable<S> table, List<View<S>> views, long cacheBytes) {
        this.cache = Caffeine.newBuilder()
                .maximumWeight(cacheBytes)
                .<String, S>weigher((id, state) -> Footprint.weight(Footprint.of(state)))
                .executor(Runnable::run)
                .build();
        this.sql = sql;
        this.table = table;
        this.views = views;
    }

    /** {@code fold} is what the writer has made of the write, if that was this process's. */
    void on(Write write, RecentWrites.@Nullable Fold fold) {
        if (!table.type().owns(write.stream())) {
            return;
        }
        String id = table.type().idOf(write.stream());
        Changed<S> known = batch.get(id);
        Class<S> type = table.type().state();
        S before = known != null ? known.latest : fold != null ? type.cast(fold.before()) : stored(id);
        S after = fold != null
                ? type.cast(fold.after())
                : table.type().apply(write.stream(), before, write.events(), write.at());
        batch.put(id, new Changed<>(known != null ? known.stored : before, after, write.position(), fold == null));
        for (View<S> view : views) {
            view.written(write, before, after);
        }
        hold(
                fold != null
                        ? fold.eventBytes() + (known != null ? 0 : fold.stateBytes())
                        : Footprint.of(write.events()) + (known != null ? 0 : Footprint.weight(Footprint.of(before))));
    }

    private void hold(long bytes) {
        batchBytes += bytes;
        if (batchBytes > BATCH_BYTES) {
            flush();
        }
    }

    /** Folds a stream again from the log, after the redaction at this position has changed one of its events. */
    void refold(String stream, long position, EventLog log) {
        if (!table.type().owns(stream)) {
            return;
        }
        String id = table.type().idOf(stream);
        List<View<S>> blank = views.stream().filter(view -> view.forgetText(id)).toList();
        AtomicReference<S> state = new AtomicReference<>();
        log.read(tables -> {
            tables.eachWrite(stream, 0, position, write -> {
                S before = state.getAndUpdate(old -> table.type().apply(stream, old, write.events(), write.at()));
                blank.forEach(view -> view.written(write, before, state.get()));
            });
            return true;
        });
        Changed<S> known = batch.get(id);
        batch.put(id, new Changed<>(known != null ? known.stored : stored(id), state.get(), position, true));
        hold(2 * Footprint.of(state.get()));
    }

    private @Nullable S stored(String id) {
        S cached = cache.getIfPresent(id);
        return cached != null ? cached : table.find(sql, id).orElse(null);
    }

    void flush() {
        batch.forEach((id, changed) -> {
            table.put(sql, id, changed.latest);
            views.forEach(view -> view.flush(id, changed.stored, changed.latest, changed.position));
            if (changed.latest == null
                    || !changed.folded
                    || (changed.latest instanceof Card card && card.status() == Status.DONE)) {
                cache.invalidate(id);
            } else {
                cache.put(id, changed.latest);
            }
        });
        views.forEach(View::storeSums);
        batch.clear();
        batchBytes = 0;
    }

    /** Drops the batch and the cache after a rollback, as they may hold states that the file does not. */
    void discard() {
        views.forEach(View::discardSums);
        batch.clear();
        batchBytes = 0;
        cache.invalidateAll();
    }
}
