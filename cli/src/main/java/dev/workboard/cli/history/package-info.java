/**
 * The commands for auditors: they show the log, or one card's or dashboard's part of it, and erase text from an event.
 */
@NullMarked
package dev.workboard.cli.history;

import org.jspecify.annotations.NullMarked;
