package dev.workboard.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Collects how long each of many calls took. */
final class Timings {
    private final List<Long> nanos = new ArrayList<>();

    synchronized void endedNow(long started) {
        nanos.add(System.nanoTime() - started);
    }

    <T> T time(Supplier<T> work) {
        long started = System.nanoTime();
        T result = work.get();
        endedNow(started);
        return result;
    }

    synchronized int count() {
        return nanos.size();
    }

    synchronized double millisAt(double share) {
        Collections.sort(nanos);
        return nanos.get(Math.min(nanos.size() - 1, (int) (nanos.size() * share))) / 1e6;
    }

    /** Returns a table's row: the name, the rate, and the median, 99th percentile and longest time in milliseconds. */
    List<String> row(String name, Duration span) {
        return List.of(
                name,
                String.format(Locale.ROOT, "%,.0f/s", count() * 1e9 / span.toNanos()),
                millis(millisAt(.5)),
                millis(millisAt(.99)),
                millis(millisAt(1)));
    }

    static String millis(double value) {
        return String.format(Locale.ROOT, value < 100 ? "%.2f" : "%,.0f", value);
    }
}
