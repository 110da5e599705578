/** Subscriptions, and the notifications that they have yet to read. */
@NullMarked
package dev.workboard.query.notification;

import org.jspecify.annotations.NullMarked;
