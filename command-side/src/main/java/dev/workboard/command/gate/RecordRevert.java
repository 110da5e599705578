package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;

/** Records that a commit of the branch undoes the one as which a card has landed, unless that is known. */
public record RecordRevert(CardId id, String landed, String revert) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Card card = call.findCard(id);
        CardChange change = card == null ? null : card.change();
        boolean isNews =
                card != null && change != null && landed.equals(change.landedCommit()) && change.revertedBy() == null;
        if (isNews) {
            CardWrite.of(call, requireNonNull(card))
                    .add(new GateEvent.ChangeReverted(revert))
                    .commit();
        }
        return isNews;
    }
}
