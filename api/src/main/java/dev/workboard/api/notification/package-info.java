/** The methods and tools for subscriptions and their notifications. */
@NullMarked
package dev.workboard.api.notification;

import org.jspecify.annotations.NullMarked;
