package dev.workboard.command.notification;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.notification.Interest;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.notification.SubscriptionEvent.Subscribed;
import java.util.List;

/** Makes a new subscription. It has no cursor, so it sees earlier notifications too. */
public record Subscribe(Interest interest) implements Command<Subscription> {
    @Override
    public Subscription run(Call call) {
        if (interest.cardId() == null
                && interest.sessionKey() == null
                && interest.runId() == null
                && interest.target() == null) {
            throw new Refusal(
                    Refusal.Reason.SUBSCRIPTION_WITHOUT_TARGET,
                    "A subscription needs a cardId, sessionKey, runId or target. To follow a whole board, give any target as a label.");
        }
        if (interest.cardId() != null && call.actor().boardAccess().isLimited()) {
            call.card(interest.cardId());
        }
        return requireNonNull(call.write(Subscription.STREAM, call.newId(), List.of(new Subscribed(interest))));
    }
}
