/** What the work on each board has cost, day by day. */
@NullMarked
package dev.workboard.domain.usage;

import org.jspecify.annotations.NullMarked;
