/** The command that brings in cards, boards and subscriptions from elsewhere. */
@NullMarked
package dev.workboard.command.importing;

import org.jspecify.annotations.NullMarked;
