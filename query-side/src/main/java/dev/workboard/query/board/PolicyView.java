package dev.workboard.query.board;

import dev.workboard.domain.Dollars;
import dev.workboard.domain.board.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A policy as the protocol shows it, in dollars. */
public record PolicyView(
        Policy.@Nullable Retry retry,
        @Nullable Budget budget,
        @Nullable String repository,
        Policy.@Nullable Review review,
        @Nullable String reviewer,
        @Nullable Integer maxRounds,
        Policy.@Nullable Proof proof,
        @Nullable List<String> escalate,
        @Nullable Integer approvals) {
    public record Budget(
            @Nullable Double cardUsd,
            @Nullable Double dayUsd,
            @Nullable Long dayRuns) {}

    static @Nullable PolicyView of(@Nullable Policy policy) {
        if (policy == null) {
            return null;
        }
        Policy.Budget budget = policy.budget();
        return new PolicyView(
                policy.retry(),
                budget == null
                        ? null
                        : new Budget(Dollars.of(budget.cardMicros()), Dollars.of(budget.dayMicros()), budget.dayRuns()),
                policy.repository(),
                policy.review(),
                policy.reviewer(),
                policy.maxRounds(),
                policy.proof(),
                policy.escalate(),
                policy.approvals());
    }
}
