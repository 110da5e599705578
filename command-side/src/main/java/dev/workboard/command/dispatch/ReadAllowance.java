package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.Budgets;
import dev.workboard.domain.card.CardId;
import java.util.Optional;

/** Returns what a run on a card may spend, in millionths of a dollar, if a budget limits it. */
public record ReadAllowance(CardId id) implements Command<Optional<Long>> {
    @Override
    public Optional<Long> run(Call call) {
        return Optional.ofNullable(Budgets.left(call, call.card(id)));
    }
}
