package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import org.jspecify.annotations.Nullable;

/** Fails a card, from any status, with the reason as a comment. */
public record BlockCard(Target target, @Nullable String reason) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        String why = requireNonNullElse(reason, "Blocked without a reason.");
        return write.move(Status.BLOCKED)
                .add(new CardFailed(FailureCause.BLOCKED, why, call.newId(), write.notification()))
                .commit();
    }
}
