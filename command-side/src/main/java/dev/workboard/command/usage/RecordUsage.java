package dev.workboard.command.usage;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.Budgets;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.RunEndings;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.Usage;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.usage.DailyUsage;
import dev.workboard.domain.usage.UsageRecorded;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds usage to a card and to its board's ledger. If that spends a budget, it notifies once, and stops the runs that the
 * server started under that budget.
 *
 * @param board is charged if the card has been deleted meanwhile
 */
public record RecordUsage(
        CardId cardId,
        BoardId board,
        String agentId,
        @Nullable String model,
        @Nullable String agentSessionId,
        Usage usage)
        implements Command<Boolean> {
    /** Returns whether a budget that covers the card is spent now. */
    @Override
    public Boolean run(Call call) {
        Card before = call.findCard(cardId);
        BoardId charged = before == null ? board : before.board();
        boolean dayWasOpen = Budgets.spentToday(call, charged).isEmpty();
        Card card = before == null
                ? null
                : CardWrite.of(call, before)
                        .add(new RunEvent.UsageCounted(usage, agentSessionId))
                        .commit();
        long cardMicros = (card == null ? usage : card.runs().usage()).chargedMicros();
        call.write(
                DailyUsage.STREAM,
                DailyUsage.idOf(charged, call.now()),
                List.of(new UsageRecorded(charged, cardId, agentId, model, usage, cardMicros)));

        Optional<Hold> day = Budgets.spentToday(call, charged);
        Optional<Hold> own = card == null ? Optional.empty() : Budgets.spentOnCard(call, card);
        if (before != null) {
            day.filter(spent -> dayWasOpen)
                    .or(() -> own.filter(
                            spent -> Budgets.spentOnCard(call, before).isEmpty()))
                    .ifPresent(spent -> alert(call, spent));
        }
        day.ifPresent(spent -> stop(call, call.guards().cards().running(charged), spent));
        own.ifPresent(spent -> stop(call, List.of(cardId), spent));
        return day.isPresent() || own.isPresent();
    }

    private void alert(Call call, Hold spent) {
        CardWrite write = CardWrite.of(call, call.card(cardId));
        write.add(new WorkEvent.AlertRaised(Notification.Kind.BUDGET, spent.message(), write.notification()))
                .commit();
    }

    private static void stop(Call call, List<CardId> cards, Hold spent) {
        call.cards(cards).stream()
                .filter(Card::launched)
                .forEach(card ->
                        RunEndings.interrupt(call, card, RunEvent.RunInterrupted.Cause.OVER_BUDGET, spent.message()));
    }
}
