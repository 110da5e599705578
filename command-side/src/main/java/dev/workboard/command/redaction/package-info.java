/** The command that erases an event's free text. */
@NullMarked
package dev.workboard.command.redaction;

import org.jspecify.annotations.NullMarked;
