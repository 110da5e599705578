package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Status;

/** Lets the changes that await review on a board go on, if its policy asks for no more than they have. */
public record AdvanceChanges(BoardId board) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        call.existingCardsThatFit(call.guards().cards().withStatus(board, Status.REVIEW)).stream()
                .filter(card -> card.change() != null && card.change().state() == CardChange.State.IN_REVIEW)
                .forEach(card -> new GateWrite(call, card).advance());
        return true;
    }
}
