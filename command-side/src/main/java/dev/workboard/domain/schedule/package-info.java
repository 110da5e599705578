/** Schedules, which make a card at the times of a cron expression. */
@NullMarked
package dev.workboard.domain.schedule;

import org.jspecify.annotations.NullMarked;
