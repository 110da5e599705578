/** Notifications about cards, and the subscriptions that read them with a durable cursor. */
@NullMarked
package dev.workboard.domain.notification;

import org.jspecify.annotations.NullMarked;
