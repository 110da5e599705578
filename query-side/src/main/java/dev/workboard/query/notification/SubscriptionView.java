package dev.workboard.query.notification;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.notification.Cursor;
import dev.workboard.domain.notification.Interest;
import dev.workboard.domain.notification.Subscription;
import org.jspecify.annotations.Nullable;

/** A subscription in the protocol's shape. */
public record SubscriptionView(
        String id,
        @JsonUnwrapped Interest interest,
        long createdAt,
        long updatedAt,
        @Nullable Long lastEventAt,
        @Nullable String lastEventId,
        @Nullable Long lastEventSequence) {
    public static SubscriptionView of(Subscription subscription) {
        Cursor cursor = subscription.cursor();
        return new SubscriptionView(
                subscription.id(),
                subscription.interest(),
                subscription.createdAt(),
                subscription.updatedAt(),
                cursor == null ? null : cursor.at(),
                cursor == null ? null : cursor.id(),
                cursor == null ? null : cursor.sequence());
    }
}
