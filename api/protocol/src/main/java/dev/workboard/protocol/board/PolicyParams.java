package dev.workboard.protocol.board;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Dollars;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Policy;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a change to a board's policy. Each level is merged field by field, and null clears a field. */
final class PolicyParams {
    private static final int DEFAULT_ATTEMPTS = 3;
    private static final long DEFAULT_BACKOFF_SECONDS = 30;
    private static final int LARGEST_BUDGET = 1_000_000_000;

    private static final Param<Long> ATTEMPTS =
            Params.whole("attempts", 1, 100, "How often a card is run in all before it is blocked. Default: 3.");
    private static final Param<Long> BACKOFF =
            Params.whole("backoffSeconds", 0, 86_400, "The first wait, which doubles up to a day. Default: 30.");
    private static final Param<Long> CARD_USD = dollars("cardUsd", "The most that one card may cost in all.");
    private static final Param<Long> DAY_USD = dollars("dayUsd", "The most that the board may cost in a UTC day.");
    private static final Param<Long> DAY_RUNS =
            Params.whole("dayRuns", 0, LARGEST_BUDGET, "The most runs that the board may start in a UTC day.");
    private static final Param<Args> RETRY =
            Params.object("retry", Signature.taking(ATTEMPTS, BACKOFF), "Tries a failed run again.");
    private static final Param<Args> BUDGET =
            Params.object("budget", Signature.taking(CARD_USD, DAY_USD, DAY_RUNS), "");
    private static final Param<String> REPOSITORY = Params.text(
            "repository",
            80,
            "A name from the settings. Every card of the board works on it, and lands on its branch.");
    private static final Param<Policy.Review> REVIEW =
            Params.choice("review", Policy.Review.class, "Whose approval a change needs. Default: `none`.");
    private static final Param<String> REVIEWER =
            Params.text("reviewer", 120, "The agent that is started for each change that awaits review.");
    private static final Param<Integer> MAX_ROUNDS = Params.whole(
                    "maxRounds", 0, 100, "How often a change is returned before its card is blocked. Default: 3.")
            .map(Long::intValue);
    private static final Param<Policy.Proof> PROOF = Params.choice(
            "proof",
            Policy.Proof.class,
            "`required`: a change must bring a test that fails on the branch's tip and passes with it. Default: `optional`.");

    private static final Param<Integer> APPROVALS = Params.whole(
                    "approvals", 1, 10, "How many people must approve a change, none of whom has submitted it.")
            .map(Long::intValue);
    private static final Param<List<String>> ESCALATE = Params.texts(
            "escalate",
            10,
            120,
            "Agents, the cheapest first. An unassigned card goes to the first, and to the next when one has used up its rounds or retries.");

    static final Param<Args> POLICY = Params.object(
            "policy",
            Signature.taking(REPOSITORY, REVIEW, APPROVALS, REVIEWER, MAX_ROUNDS, PROOF, ESCALATE, RETRY, BUDGET),
            "Needs `operator.admin`. Merged field by field; `null` clears a field, or the whole policy.");

    private PolicyParams() {}

    private static Param<Long> dollars(String name, String description) {
        return Params.number(name, description).map(amount -> {
            if (amount < 0 || amount > LARGEST_BUDGET) {
                throw Refusal.invalid("policy.budget." + name, name + " must be from 0 to " + LARGEST_BUDGET + ".");
            }
            return Dollars.toMicros(amount);
        });
    }

    /** A misspelt field is refused, since a limit that was silently ignored would be worse than none. */
    static UnaryOperator<@Nullable Policy> change(Args call) {
        return present -> merged(call, POLICY, present, given -> {
            Policy old = requireNonNullElse(present, Policy.EMPTY);
            return new Policy(
                    merged(given, RETRY, old.retry(), retry -> retry(retry, old.retry())),
                    merged(given, BUDGET, old.budget(), budget -> budget(budget, old.budget())),
                    field(given, REPOSITORY, old.repository()),
                    field(given, REVIEW, old.review()),
                    field(given, REVIEWER, old.reviewer()),
                    field(given, MAX_ROUNDS, old.maxRounds()),
                    field(given, PROOF, old.proof()),
                    Optional.ofNullable(field(given, ESCALATE, old.escalate()))
                            .filter(agents -> !agents.isEmpty())
                            .orElse(null),
                    field(given, APPROVALS, old.approvals()));
        });
    }

    private static <T> @Nullable T merged(
            Args parent, Param<Args> part, @Nullable T old, Function<Args, @Nullable T> merge) {
        Args given = parent.get(part);
        return given != null ? merge.apply(given.strictly()) : parent.has(part) ? null : old;
    }

    private static <T> @Nullable T field(Args given, Param<T> field, @Nullable T old) {
        return given.has(field) ? given.get(field) : old;
    }

    private static Policy.Retry retry(Args given, Policy.@Nullable Retry old) {
        return new Policy.Retry(
                old == null || given.has(ATTEMPTS)
                        ? given.get(ATTEMPTS, (long) DEFAULT_ATTEMPTS).intValue()
                        : old.attempts(),
                old == null || given.has(BACKOFF) ? given.get(BACKOFF, DEFAULT_BACKOFF_SECONDS) : old.backoffSeconds());
    }

    private static Policy.@Nullable Budget budget(Args given, Policy.@Nullable Budget present) {
        Policy.Budget old = requireNonNullElse(present, Policy.Budget.NONE);
        Policy.Budget budget = new Policy.Budget(
                field(given, CARD_USD, old.cardMicros()),
                field(given, DAY_USD, old.dayMicros()),
                field(given, DAY_RUNS, old.dayRuns()));
        return budget.equals(Policy.Budget.NONE) ? null : budget;
    }
}
