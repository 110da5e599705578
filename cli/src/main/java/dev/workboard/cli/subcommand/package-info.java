/** The base classes of the commands, with the options and the handling of failures that they share. */
@NullMarked
package dev.workboard.cli.subcommand;

import org.jspecify.annotations.NullMarked;
