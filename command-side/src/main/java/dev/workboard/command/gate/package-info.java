/** The commands that take a submitted change through its checks and its review to its branch. */
@NullMarked
package dev.workboard.command.gate;

import org.jspecify.annotations.NullMarked;
