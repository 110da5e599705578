/** The commands that set, fire and delete schedules. */
@NullMarked
package dev.workboard.command.schedule;

import org.jspecify.annotations.NullMarked;
