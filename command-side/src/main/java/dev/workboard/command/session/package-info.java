/** The session registry's commands, and how cards follow their sessions. */
@NullMarked
package dev.workboard.command.session;

import org.jspecify.annotations.NullMarked;
