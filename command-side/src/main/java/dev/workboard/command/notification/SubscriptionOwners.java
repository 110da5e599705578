package dev.workboard.command.notification;

import dev.workboard.command.Call;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.notification.Subscription;

/** An agent's own key may drain or delete only the subscriptions that this agent made. */
final class SubscriptionOwners {
    private SubscriptionOwners() {}

    static void requireOwn(Call call, String id) {
        if (AccessKey.limitsToAgent(call.actor())
                && call.log()
                        .first(Subscription.STREAM.stream(id))
                        .map(first -> first.envelope().actor())
                        .filter(maker -> maker.type() == Actor.Type.AGENT
                                && maker.id().equals(call.actor().id()))
                        .isEmpty()) {
            throw new Refusal(
                    Refusal.Reason.NOT_PERMITTED,
                    "The subscription " + id + " is somebody else's. Read it with notify_events, or make your own.");
        }
    }
}
