/** The commands that write subscriptions. */
@NullMarked
package dev.workboard.command.notification;

import org.jspecify.annotations.NullMarked;
