/** The commands that start and stop workers, show their output, and explain why a card's worker has not started. */
@NullMarked
package dev.workboard.cli.dispatch;

import org.jspecify.annotations.NullMarked;
