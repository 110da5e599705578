/** The methods that manage schedules. */
@NullMarked
package dev.workboard.protocol.schedule;

import org.jspecify.annotations.NullMarked;
