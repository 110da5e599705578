package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.Status;
import java.util.Optional;

/** Blocks the card of an issue that was closed or has lost its label. A change that the forge is merging is past stopping. */
public record StopIssueCard(CardId id, String reason) implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return Optional.ofNullable(call.findCard(id))
                .filter(card -> card.issue() != null && card.issue().watched())
                .filter(card -> card.change() == null || !card.change().beingPushed())
                .map(card -> {
                    GateWrite passage = new GateWrite(call, card);
                    passage.write.add(new ForgeEvent.IssueEnded());
                    return card.status() == Status.DONE || card.archived()
                            ? passage.write.commit()
                            : passage.stopAndBlock(reason);
                });
    }
}
