package dev.workboard.domain.card;

/** How many tests passed on a change, how many it adds and removes against the baseline, and how many were flaky. */
public record TestCounts(int passed, int added, int removed, int flaky) {}
