package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.card.RunEvent;

/** Records whether the worker that is about to start is isolated, which decides whether its change's checks are. */
public record RecordIsolation(RunClaim claim, boolean isolated) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        return claim.card(call)
                .filter(card -> card.runs().isolated() != isolated)
                .map(card -> CardWrite.of(call, card)
                        .add(new RunEvent.IsolationChanged(isolated))
                        .commit())
                .isPresent();
    }
}
