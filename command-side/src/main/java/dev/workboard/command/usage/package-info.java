/** The commands that record what work has cost. */
@NullMarked
package dev.workboard.command.usage;

import org.jspecify.annotations.NullMarked;
