package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import org.jspecify.annotations.Nullable;

/** Fails a card, from any status, with the reason as a comment. A worker that gives up may pass it to the next agent. */
public record BlockCard(Target target, @Nullable String reason) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        String why = requireNonNullElse(reason, "Blocked without a reason.");
        Card before = write.card();
        write.move(Status.BLOCKED).add(new CardFailed(FailureCause.BLOCKED, why, call.newId(), write.notification()));
        if (call.actor().type() == Actor.Type.AGENT && before.claim() != null && !before.atGate()) {
            Escalation.passOn(call, write, before.owner(), "It gave up: " + why);
        }
        return write.commit();
    }
}
