/** The commands that write cards, one to a file, and the rules that they share. */
@NullMarked
package dev.workboard.command.card;

import org.jspecify.annotations.NullMarked;
