package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import java.util.List;

/**
 * Lists all that keeps dispatch from starting a card. It writes nothing, and is a command only so that it sees exactly
 * the state that dispatch sees.
 */
public record Explain(CardId id, Admission admission) implements Command<List<Hold>> {
    @Override
    public List<Hold> run(Call call) {
        return StartRules.byDispatch(call, call.card(id), admission);
    }
}
