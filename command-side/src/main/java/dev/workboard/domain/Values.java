package dev.workboard.domain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Helpers for optional values and immutable lists. */
public final class Values {
    private Values() {}

    /** Returns the preferred value, or the fallback if that is null. */
    public static <T> @Nullable T or(@Nullable T preferred, @Nullable T fallback) {
        return preferred != null ? preferred : fallback;
    }

    public static <T> List<T> plus(List<T> items, T item) {
        List<T> longer = new ArrayList<>(items.size() + 1);
        longer.addAll(items);
        longer.add(item);
        return Collections.unmodifiableList(longer);
    }

    public static <T> List<T> without(List<T> items, Predicate<T> unwanted) {
        List<T> kept = new ArrayList<>(items);
        kept.removeIf(unwanted);
        return Collections.unmodifiableList(kept);
    }

    /** The last {@code count} items. */
    public static <T> List<T> latest(List<T> items, int count) {
        return items.size() <= count ? items : List.copyOf(items.subList(items.size() - count, items.size()));
    }
}
