/** The write path: one writer thread runs each command as a call over event-sourced aggregates, and commits them in groups. */
@NullMarked
package dev.workboard.command;

import org.jspecify.annotations.NullMarked;
