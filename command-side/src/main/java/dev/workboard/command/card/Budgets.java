package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.domain.Dollars;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.usage.Ledger;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a board's budgets leave room for work on a card. A cost that is not known spends nothing. */
public final class Budgets {
    private Budgets() {}

    private static Policy.Budget of(Call call, BoardId board) {
        Policy policy = call.policy(board);
        return requireNonNullElse(policy == null ? null : policy.budget(), Policy.Budget.NONE);
    }

    private static Ledger today(Call call, BoardId board) {
        return requireNonNullElse(call.find(Ledger.STREAM, Ledger.idOf(board, call.now())), Ledger.EMPTY);
    }

    public static Optional<Hold> spentOnCard(Call call, Card card) {
        Long limit = of(call, card.board()).cardMicros();
        long spent = card.runs().usage().knownCostMicros();
        return limit == null || spent < limit
                ? Optional.empty()
                : Optional.of(new Hold(
                        Refusal.Reason.BUDGET,
                        "The card has cost " + Dollars.format(spent) + ", and its budget is " + Dollars.format(limit)
                                + ". Raise the board's budget.cardUsd to go on."));
    }

    public static Optional<Hold> spentToday(Call call, BoardId board) {
        Long limit = of(call, board).dayMicros();
        return limit == null || today(call, board).spentMicros() < limit
                ? Optional.empty()
                : Optional.of(dayHold(
                        call,
                        "The board " + board + " has spent "
                                + Dollars.format(today(call, board).spentMicros()) + " today, and its budget is "
                                + Dollars.format(limit) + ". Wait for midnight UTC, or raise budget.dayUsd."));
    }

    /** Keeps dispatch from starting a card if the running ones may need all that is left: each as much as the day's costliest card. */
    public static Optional<Hold> reservedToday(Call call, BoardId board, Supplier<Set<CardId>> withWorkers) {
        Long limit = of(call, board).dayMicros();
        if (limit == null) {
            return Optional.empty();
        }
        Ledger today = today(call, board);
        long left = limit - today.spentMicros();
        long running = Stream.concat(call.guards().cards().running(board).stream(), withWorkers.get().stream())
                .distinct()
                .count();
        return left <= 0 || running * today.costliestCardMicros() < left
                ? Optional.empty()
                : Optional.of(dayHold(
                        call,
                        "The running cards may need the " + Dollars.format(left) + " that the board " + board
                                + " has left today. Wait until one ends."));
    }

    private static Hold dayHold(Call call, String message) {
        return Hold.until(Ledger.endOfDay(call.now()), Refusal.Reason.BUDGET, message);
    }

    /** Returns what a run on this card may spend, or null if no budget limits it. */
    public static @Nullable Long left(Call call, Card card) {
        Policy.Budget budget = of(call, card.board());
        return Stream.concat(
                        Stream.ofNullable(budget.cardMicros())
                                .map(limit -> limit - card.runs().usage().knownCostMicros()),
                        Stream.ofNullable(budget.dayMicros())
                                .map(limit -> limit - today(call, card.board()).spentMicros()))
                .min(Long::compare)
                .orElse(null);
    }
}
