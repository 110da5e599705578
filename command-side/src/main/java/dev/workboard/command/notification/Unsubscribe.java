package dev.workboard.command.notification;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.notification.SubscriptionEvent.Unsubscribed;
import java.util.List;

/** Deletes a subscription, and answers whether there was one. */
public record Unsubscribe(String id) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        if (call.find(Subscription.STREAM, id) == null) {
            return false;
        }
        SubscriptionOwners.requireOwn(call, id);
        call.write(Subscription.STREAM, id, List.of(new Unsubscribed()));
        return true;
    }
}
