package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Records the changes whose prepared commits were read back from their branch. That is a fact even if a card was withdrawn at the last moment. */
public record RecordLandings(Map<CardId, String> commits) implements Command<List<Card>> {
    @Override
    public List<Card> run(Call call) {
        List<Card> landed = new ArrayList<>();
        commits.forEach((id, commit) -> {
            Card card = call.findCard(id);
            if (card != null
                    && card.change() != null
                    && card.change().landings().stream()
                            .anyMatch(landing -> landing.commit().equals(commit))) {
                GateWrite passage = new GateWrite(call, card);
                passage.stopReviewer();
                landed.add(passage.land(commit));
            }
        });
        return landed;
    }
}
