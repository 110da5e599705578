package dev.workboard.command;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.axonframework.common.Registration;
import org.jspecify.annotations.Nullable;

/** A bounded cache in the shape that Axon asks for. */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Axon's signatures
final class AggregateCache implements org.axonframework.common.caching.Cache {
    private static final int SIZE = 5_000;

    private final Cache<Object, Object> entries =
            Caffeine.newBuilder().maximumSize(SIZE).executor(Runnable::run).build();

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
