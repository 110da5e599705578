package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.guard.CardGuards;
import dev.workboard.domain.Dollars;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.usage.DailyUsage;
import dev.workboard.domain.usage.UsageEvent;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a board's budgets leave room for work on a card. Tokens with no price count at their estimate. */
public final class Budgets {
    /** On a board that does not limit its running cards, at most this many ready ones are expected to start beside a run. */
    private static final int MOST_EXPECTED = 16;

    private Budgets() {}

    private static Policy.Budget of(Call call, BoardId board) {
        Policy policy = call.policy(board);
        return requireNonNullElse(policy == null ? null : policy.budget(), Policy.Budget.NONE);
    }

    private static DailyUsage today(Call call, BoardId board) {
        return requireNonNullElse(call.find(DailyUsage.STREAM, DailyUsage.idOf(board, call.now())), DailyUsage.EMPTY);
    }

    public static Optional<Hold> spentOnCard(Call call, Card card) {
        Long limit = of(call, card.board()).cardMicros();
        long spent = card.runs().usage().chargedMicros();
        return limit == null || spent < limit
                ? Optional.empty()
                : Optional.of(
                        new Hold(
                                Refusal.Reason.BUDGET,
                                "The card has cost " + Dollars.format(spent) + ", and its budget is "
                                        + Dollars.format(limit) + ". Raise the board's budget.cardUsd to go on."
                                        + (card.runs().usage().estimatedMicros() == 0
                                                ? ""
                                                : " Tokens with no price count at a cautious estimate, so name the model under prices in the settings.")));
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
        DailyUsage today = today(call, board);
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

    /** Keeps the server from starting a run when the board has had all of today's. This bounds agents that report no usage at all. */
    public static Optional<Hold> outOfRuns(Call call, BoardId board) {
        Long limit = of(call, board).dayRuns();
        return limit == null || today(call, board).runs() < limit
                ? Optional.empty()
                : Optional.of(dayHold(call, describeLastRun(board, limit)));
    }

    private static String describeLastRun(BoardId board, long limit) {
        return "The board " + board + " has started all of its " + limit
                + " runs for today. Wait for midnight UTC, or raise budget.dayRuns.";
    }

    /** Counts a run that is about to be claimed, and notifies if it is the day's last. */
    public static void countRun(Call call, Card card) {
        Long limit = of(call, card.board()).dayRuns();
        if (limit != null) {
            call.write(
                    DailyUsage.STREAM,
                    DailyUsage.idOf(card.board(), call.now()),
                    List.of(new UsageEvent.RunCounted(card.id())));
            if (today(call, card.board()).runs() == limit) {
                CardWrite write = CardWrite.of(call, card);
                write.add(new WorkEvent.AlertRaised(
                                Notification.Kind.BUDGET, describeLastRun(card.board(), limit), write.notification()))
                        .commit();
            }
        }
    }

    private static Hold dayHold(Call call, String message) {
        return Hold.until(DailyUsage.endOfDay(call.now()), Refusal.Reason.BUDGET, message);
    }

    /** Returns what a run on this card may spend, or null if no budget limits it. */
    public static @Nullable Long left(Call call, Card card) {
        Policy.Budget budget = of(call, card.board());
        return Stream.concat(
                        Stream.ofNullable(budget.cardMicros())
                                .map(limit -> limit - card.runs().usage().chargedMicros()),
                        Stream.ofNullable(budget.dayMicros()).map(limit -> shareOfDay(call, card, limit)))
                .min(Long::compare)
                .orElse(null);
    }

    /**
     * Divides what is left of the day among the runs that may go side by side. Near the end of the budget, dispatch starts only as many as it has
     * {@linkplain #reservedToday reserved} for, and each of those gets its reserve.
     */
    private static long shareOfDay(Call call, Card card, long limit) {
        DailyUsage today = today(call, card.board());
        long left = limit - today.spentMicros();
        CardGuards cards = call.guards().cards();
        long others =
                Values.without(cards.running(card.board()), card.id()::equals).size();
        Integer most = call.orchestration(card.board()).maxRunning();
        long sharers =
                Math.max(others + 1, most != null ? most : others + 1 + cards.countReady(card.board(), MOST_EXPECTED));
        long reserve = Math.min(today.costliestCardMicros(), left - others * today.costliestCardMicros());
        return Math.max(left / sharers, reserve);
    }
}
