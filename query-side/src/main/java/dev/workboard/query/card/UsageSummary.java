package dev.workboard.query.card;

import dev.workboard.domain.Dollars;
import dev.workboard.domain.card.Usage;
import org.jspecify.annotations.Nullable;

/** Usage as the protocol shows it. Without {@code costUsd} the cost is unknown; with {@code unpricedTokens}, a part of it is. Budgets count the unknown part as {@code estimatedUsd}. */
public record UsageSummary(
        long inputTokens,
        long outputTokens,
        @Nullable Long cachedInputTokens,
        @Nullable Double costUsd,
        @Nullable Long unpricedTokens,
        @Nullable Double estimatedUsd) {
    public static UsageSummary of(Usage usage) {
        return new UsageSummary(
                usage.inputTokens(),
                usage.outputTokens(),
                usage.cachedInputTokens() == 0 ? null : usage.cachedInputTokens(),
                Dollars.of(usage.costMicros()),
                usage.costMicros() == null || usage.unpricedTokens() == 0 ? null : usage.unpricedTokens(),
                usage.estimatedMicros() == 0 ? null : Dollars.of(usage.estimatedMicros()));
    }
}
