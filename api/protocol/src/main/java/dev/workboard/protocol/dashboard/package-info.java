/** Session dashboards: their methods and tools, and all that stands between a widget and what it may reach. */
@NullMarked
package dev.workboard.protocol.dashboard;

import org.jspecify.annotations.NullMarked;
