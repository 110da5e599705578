/** The commands of dispatch: the housekeeping pass over the cards, and choosing which of them start. */
@NullMarked
package dev.workboard.command.dispatch;

import org.jspecify.annotations.NullMarked;
