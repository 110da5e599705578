package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import java.util.List;

/** The cards that are claimed for a run. It writes nothing. */
public record ListLaunched() implements Command<List<Card>> {
    @Override
    public List<Card> run(Call call) {
        return call.cards(call.guards().cards().launched());
    }
}
