/** A session's dashboard: its tabs, its widgets, and what an operator has granted them. */
@NullMarked
package dev.workboard.domain.dashboard;

import org.jspecify.annotations.NullMarked;
