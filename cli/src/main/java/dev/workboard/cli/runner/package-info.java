/** The command that starts a runner. */
@NullMarked
package dev.workboard.cli.runner;

import org.jspecify.annotations.NullMarked;
