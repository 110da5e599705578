package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.table.RunNodeTable;
import java.util.List;
import java.util.Map;

/** The cards that are claimed for a run, each with the node that took it. It leaves no event. */
public record ListLaunched() implements Command<List<ListLaunched.Launched>> {
    /** A card and the node that took it for its run. The node is 0 if it is not known. */
    public record Launched(Card card, int node) {}

    @Override
    public List<Launched> run(Call call) {
        RunNodeTable table = call.runNodes();
        table.forgetEnded();
        Map<CardId, Integer> nodes = table.all();
        return call.cards(call.guards().cards().launched()).stream()
                .map(card -> new Launched(card, nodes.getOrDefault(card.id(), 0)))
                .toList();
    }
}
