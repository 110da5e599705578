package dev.workboard.concurrent;

import java.time.Duration;

/** A delay that doubles with each failure, up to a limit. */
public record Backoff(Duration first, Duration longest) {
    /** Returns the delay after this many failures in a row, counted from one. */
    public Duration after(int failures) {
        Duration doubled = first.multipliedBy(1L << Math.min(failures - 1, 20));
        return doubled.compareTo(longest) < 0 ? doubled : longest;
    }
}
