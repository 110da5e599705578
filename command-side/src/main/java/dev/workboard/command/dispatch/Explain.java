package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import java.util.List;

/** All that keeps dispatch from starting a card. It writes nothing, and is a command so as to see what dispatch sees. */
public record Explain(CardId id, Admission admission) implements Command<List<Hold>> {
    @Override
    public List<Hold> run(Call call) {
        return Starts.byDispatch(call, call.card(id), admission);
    }
}
