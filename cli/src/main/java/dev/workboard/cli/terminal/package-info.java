/**
 * What a command prints: the terminal, the one-line forms of cards and events, and the failure that ends a command.
 */
@NullMarked
package dev.workboard.cli.terminal;

import org.jspecify.annotations.NullMarked;
