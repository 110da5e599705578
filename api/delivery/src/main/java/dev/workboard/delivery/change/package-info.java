/** A card's change until it is a commit in the log: its worktree, the hand-in, the screen and the commit's message. */
@NullMarked
package dev.workboard.delivery.change;

import org.jspecify.annotations.NullMarked;
