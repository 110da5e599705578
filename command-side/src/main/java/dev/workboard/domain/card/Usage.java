package dev.workboard.domain.card;

import dev.workboard.domain.Dollars;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What a model's work took.
 *
 * @param inputTokens all of them, cached ones included
 * @param costMicros the part of the cost that is known, in millionths of a dollar; null if none of it is
 * @param unpricedTokens how many of the tokens are not in that cost
 */
public record Usage(
        long inputTokens,
        long cachedInputTokens,
        long outputTokens,
        @Nullable Long costMicros,
        long unpricedTokens) {
    public static final Usage NONE = new Usage(0, 0, 0, null, 0);
    /** A report above either of these limits is taken for a mistake. */
    public static final long MOST_TOKENS = 10_000_000_000L;

    public static final long MOST_DOLLARS = 10_000;

    /** The dollars for a million tokens at which those with no price are estimated. It is more than most models cost. */
    private static final double CAUTIOUS_INPUT = 10;

    private static final double CAUTIOUS_CACHED_INPUT = 1;
    private static final double CAUTIOUS_OUTPUT = 50;

    public static Usage of(long inputTokens, long cachedInputTokens, long outputTokens, @Nullable Long costMicros) {
        return new Usage(
                inputTokens,
                cachedInputTokens,
                outputTokens,
                costMicros,
                costMicros == null ? inputTokens + outputTokens : 0);
    }

    public long knownCostMicros() {
        return costMicros == null ? 0 : costMicros;
    }

    /** Returns a cautious cost of the tokens that have no price. They are taken to be of the same kinds as all the tokens. */
    public long estimatedMicros() {
        long cached = Math.min(cachedInputTokens, inputTokens);
        double ofAll = (inputTokens - cached) * CAUTIOUS_INPUT
                + cached * CAUTIOUS_CACHED_INPUT
                + outputTokens * CAUTIOUS_OUTPUT;
        return unpricedTokens <= 0
                ? 0
                : Math.round(ofAll * unpricedTokens / Math.max(unpricedTokens, inputTokens + outputTokens));
    }

    /** Returns what counts against a budget. */
    public long chargedMicros() {
        return knownCostMicros() + estimatedMicros();
    }

    public boolean amountsToNothing() {
        return inputTokens == 0 && outputTokens == 0 && knownCostMicros() == 0;
    }

    public boolean plausible() {
        return LongStream.of(inputTokens, cachedInputTokens, outputTokens)
                        .allMatch(tokens -> tokens >= 0 && tokens <= MOST_TOKENS)
                && knownCostMicros() >= 0
                && knownCostMicros() <= Dollars.toMicros(MOST_DOLLARS);
    }

    public Usage costing(@Nullable Long micros) {
        return of(inputTokens, cachedInputTokens, outputTokens, micros);
    }

    public Usage plus(Usage more) {
        return new Usage(
                inputTokens + more.inputTokens,
                cachedInputTokens + more.cachedInputTokens,
                outputTokens + more.outputTokens,
                more.costMicros == null ? costMicros : Long.valueOf(knownCostMicros() + more.costMicros),
                unpricedTokens + more.unpricedTokens);
    }

    /** Takes away what {@link #plus} has added. */
    public Usage minus(Usage less) {
        long cost = knownCostMicros() - less.knownCostMicros();
        return new Usage(
                inputTokens - less.inputTokens,
                cachedInputTokens - less.cachedInputTokens,
                outputTokens - less.outputTokens,
                cost == 0 ? null : cost,
                unpricedTokens - less.unpricedTokens);
    }

    /** Returns what this running total has gained since an earlier one. */
    public Usage since(Usage earlier) {
        return of(
                Math.max(0, inputTokens - earlier.inputTokens),
                Math.max(0, cachedInputTokens - earlier.cachedInputTokens),
                Math.max(0, outputTokens - earlier.outputTokens),
                costMicros == null ? null : Long.valueOf(Math.max(0, costMicros - earlier.knownCostMicros())));
    }
}
