package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.ClaimReleased;
import org.jspecify.annotations.Nullable;

/** Drops the claim, if there is one. The status stays unless one is given. */
public record ReleaseClaim(Target target, @Nullable Status status) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        if (write.card().claim() != null) {
            write.add(new ClaimReleased());
        }
        return write.moveUnlessHeld(status).commit();
    }
}
