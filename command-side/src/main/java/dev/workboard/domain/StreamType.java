package dev.workboard.domain;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of event stream, and the one pure function that turns its events into state.
 *
 * @param name what the ids of its streams start with, as in {@code card:7f4a…}
 */
public record StreamType<S, E extends DomainEvent>(String name, Class<S> state, Class<E> events, Fold<S, E> fold) {

    /** Applies one write. The state is null before a thing is created and after it is deleted. */
    public interface Fold<S, E> {
        @Nullable
        S apply(String id, @Nullable S before, List<E> write, long at);
    }

    public String stream(String id) {
        return name + ":" + id;
    }

    public boolean owns(String stream) {
        return stream.startsWith(name) && stream.startsWith(":", name.length());
    }

    public String idOf(String stream) {
        return stream.substring(name.length() + 1);
    }

    public @Nullable S apply(String stream, @Nullable S before, List<? extends DomainEvent> write, long at) {
        List<E> typed = new ArrayList<>(write.size());
        write.forEach(event -> typed.add(events.cast(event)));
        return fold.apply(idOf(stream), before, typed, at);
    }
}
