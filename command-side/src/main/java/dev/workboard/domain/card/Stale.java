package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import org.jspecify.annotations.Nullable;

/** The mark on a card whose session has gone quiet. */
public record Stale(
        long detectedAt, @FreeText String reason, @Nullable Long lastSessionUpdatedAt) {}
