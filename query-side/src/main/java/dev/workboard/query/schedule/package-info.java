/** Schedules as clients see them, and those that are due. */
@NullMarked
package dev.workboard.query.schedule;

import org.jspecify.annotations.NullMarked;
