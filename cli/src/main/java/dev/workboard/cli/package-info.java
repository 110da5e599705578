/** The command line. */
@NullMarked
package dev.workboard.cli;

import org.jspecify.annotations.NullMarked;
