/** Runs Git, and makes and removes the folders and worktrees in which workers run. */
@NullMarked
package dev.workboard.delivery;

import org.jspecify.annotations.NullMarked;
