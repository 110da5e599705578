package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.session.Session;
import java.util.List;
import java.util.Set;

/**
 * At a server's start: fails every card that is still claimed for a run of its predecessor, at whatever phase.
 *
 * @param resumed those whose runs have outlived it
 */
public record FailAbandonedRuns(Set<CardId> resumed) implements Command<List<CardId>> {
    @Override
    public List<CardId> run(Call call) {
        List<CardId> abandoned = Values.without(call.guards().cards().launched(), resumed::contains);
        for (Card card : call.cards(abandoned)) {
            new EndRun(
                            RunClaim.of(card),
                            card.session(),
                            card.run(),
                            Session.Run.KILLED,
                            "The server went down during the run.")
                    .run(call);
        }
        return abandoned;
    }
}
