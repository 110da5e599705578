/** Queries about dashboards, their widgets and the conversations beside them. */
@NullMarked
package dev.workboard.query.dashboard;

import org.jspecify.annotations.NullMarked;
