package dev.workboard.domain.notification;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.notification.SubscriptionEvent.CursorAdvanced;
import dev.workboard.domain.notification.SubscriptionEvent.Subscribed;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import dev.workboard.domain.notification.SubscriptionEvent.Unsubscribed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reader's standing interest in notifications, and how far it has read. */
public record Subscription(
        String id,
        Interest interest,
        long createdAt,
        long updatedAt,
        @Nullable Cursor cursor) {
    public static final StreamType<Subscription, SubscriptionEvent> STREAM =
            new StreamType<>("subscription", Subscription.class, SubscriptionEvent.class, Subscription::fold);

    private static @Nullable Subscription fold(
            String id, @Nullable Subscription before, List<SubscriptionEvent> write, long at) {
        Subscription state = before;
        for (SubscriptionEvent event : write) {
            if (event instanceof Subscribed subscribed) {
                state = new Subscription(id, subscribed.interest(), at, at, null);
            } else if (event instanceof SubscriptionImported imported) {
                state = new Subscription(
                        id, imported.interest(), imported.createdAt(), imported.updatedAt(), imported.cursor());
            } else if (event instanceof CursorAdvanced advanced) {
                Subscription old = requireNonNull(state);
                state = new Subscription(id, old.interest, old.createdAt, at, advanced.cursor());
            } else if (event instanceof Unsubscribed) {
                state = null;
            }
        }
        return state;
    }
}
