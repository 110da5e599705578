package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.ForgeEvent;

/** Records a fact about a card's pull request or issue that moves neither the card nor its change. */
public record NoteForgeEvent(CardId id, ForgeEvent event) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Card card = call.findCard(id);
        if (card != null) {
            CardWrite.of(call, card).add(event).commit();
        }
        return card != null;
    }
}
