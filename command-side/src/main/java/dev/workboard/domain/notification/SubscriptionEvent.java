package dev.workboard.domain.notification;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** What can happen to a subscription. */
public sealed interface SubscriptionEvent extends DomainEvent {
    record Subscribed(Interest interest) implements SubscriptionEvent {}

    record SubscriptionImported(
            @Retained String source,
            Interest interest,
            long createdAt,
            long updatedAt,
            @Nullable Cursor cursor) implements SubscriptionEvent {}

    record CursorAdvanced(Cursor cursor) implements SubscriptionEvent {}

    record Unsubscribed() implements SubscriptionEvent {}
}
