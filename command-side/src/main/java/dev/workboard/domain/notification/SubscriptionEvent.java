package dev.workboard.domain.notification;

import dev.workboard.domain.DomainEvent;

/** What can happen to a subscription. */
public sealed interface SubscriptionEvent extends DomainEvent {
    record Subscribed(Interest interest) implements SubscriptionEvent {}

    record CursorAdvanced(Cursor cursor) implements SubscriptionEvent {}

    record Unsubscribed() implements SubscriptionEvent {}
}
