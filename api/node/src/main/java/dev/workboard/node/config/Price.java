package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.card.Usage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a model costs, in dollars for a million tokens. Cached input costs as much as other input unless it has a price. */
public record Price(Double input, @Nullable Double cachedInput, Double output) {
    private static final int DEAREST = 10_000;

    public Price {
        if (input == null || output == null) {
            throw new IllegalArgumentException("a price needs input and output");
        }
        if (!Stream.of(input, requireNonNullElse(cachedInput, input), output)
                .allMatch(dollars -> dollars >= 0 && dollars <= DEAREST)) {
            throw new IllegalArgumentException("a price is from 0 to " + DEAREST + " dollars for a million tokens");
        }
    }

    /** Dollars for a million tokens are millionths of a dollar for one. */
    long microsFor(Usage usage) {
        long cached = Math.min(usage.cachedInputTokens(), usage.inputTokens());
        return Math.round((usage.inputTokens() - cached) * input
                + cached * requireNonNullElse(cachedInput, input)
                + usage.outputTokens() * output);
    }
}
