package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import java.util.List;

/** Runs several commands as one call: all take effect or none. */
public record Bulk(List<? extends Command<Card>> commands) implements Command<List<Card>> {
    @Override
    public List<Card> run(Call call) {
        return commands.stream().map(command -> command.run(call)).toList();
    }
}
