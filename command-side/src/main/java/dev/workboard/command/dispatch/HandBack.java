package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.ClaimReleased;

/** Makes a card ready again whose claim never reached its owner. It answers whether that claim still stood. */
public record HandBack(RunClaim claim) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        return claim.card(call)
                .map(card -> CardWrite.of(call, card)
                        .add(new ClaimReleased())
                        .move(card.status() == Status.RUNNING ? Status.READY : card.status())
                        .commit())
                .isPresent();
    }
}
