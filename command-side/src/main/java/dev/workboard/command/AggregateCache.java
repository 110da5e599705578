package dev.workboard.command;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.Footprint;
import java.util.function.ToLongFunction;
import org.axonframework.common.Registration;
import org.jspecify.annotations.Nullable;

/** A cache that is bounded in bytes, in the shape that Axon asks for. */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Axon's signatures
final class AggregateCache implements org.axonframework.common.caching.Cache {
    private static final long BYTES = Math.min(64L << 20, Footprint.heapShare(16));

    private final Cache<Object, Object> entries;

    /** Axon's entries hide their aggregate, so the footprint is asked for by the name of the stream. */
    AggregateCache(ToLongFunction<String> footprint) {
        entries = Caffeine.newBuilder()
                .maximumWeight(BYTES)
                .weigher((stream, entry) -> Footprint.weight(footprint.applyAsLong(stream.toString())))
                .executor(Runnable::run)
                .build();
    }

    @Override
    public <K, V> @Nullable V get(K key) {
        return (V) entries.getIfPresent(key);
    }

    @Override
    public void put(Object key, Object value) {
        entries.put(key, value);
    }

    @Override
    public boolean putIfAbsent(Object key, Object value) {
        return entries.asMap().putIfAbsent(key, value) == null;
    }

    @Override
    public boolean remove(Object key) {
        return entries.asMap().remove(key) != null;
    }

    @Override
    public void removeAll() {
        entries.invalidateAll();
    }

    @Override
    public boolean containsKey(Object key) {
        return entries.asMap().containsKey(key);
    }

    @Override
    public Registration registerCacheEntryListener(EntryListener listener) {
        throw new UnsupportedOperationException("the repository does not listen to its cache");
    }
}
