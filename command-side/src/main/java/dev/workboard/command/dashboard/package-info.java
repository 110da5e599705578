/** Arranging a dashboard, putting widgets on it, and deciding on what they ask for. */
@NullMarked
package dev.workboard.command.dashboard;

import org.jspecify.annotations.NullMarked;
