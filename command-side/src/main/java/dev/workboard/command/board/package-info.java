/** The commands that write boards. */
@NullMarked
package dev.workboard.command.board;

import org.jspecify.annotations.NullMarked;
