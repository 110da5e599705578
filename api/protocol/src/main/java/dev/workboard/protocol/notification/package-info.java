/** The methods and tools for subscriptions and their notifications. */
@NullMarked
package dev.workboard.protocol.notification;

import org.jspecify.annotations.NullMarked;
