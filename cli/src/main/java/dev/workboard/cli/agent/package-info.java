/** The commands that set up coding agents, and that answer and account for them. */
@NullMarked
package dev.workboard.cli.agent;

import org.jspecify.annotations.NullMarked;
