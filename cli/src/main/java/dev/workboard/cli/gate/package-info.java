/** The commands that follow a card to its commit, review its change, and deal with receipts. */
@NullMarked
package dev.workboard.cli.gate;

import org.jspecify.annotations.NullMarked;
