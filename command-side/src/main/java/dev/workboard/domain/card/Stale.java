package dev.workboard.domain.card;

import org.jspecify.annotations.Nullable;

/** The mark on a card whose session has gone quiet. */
public record Stale(
        long detectedAt, String reason, @Nullable Long lastSessionUpdatedAt) {}
