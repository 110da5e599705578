package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.log.RunNodes;
import java.util.List;

/** The cards that are claimed for a run, each with the node that took it. It leaves no event. */
public record ListLaunched() implements Command<List<ListLaunched.Launched>> {
    public record Launched(Card card, int node) {}

    @Override
    public List<Launched> run(Call call) {
        RunNodes nodes = call.log().runNodes();
        nodes.forgetEnded();
        return call.cards(call.guards().cards().launched()).stream()
                .map(card -> new Launched(card, nodes.of(card.id())))
                .toList();
    }
}
