/** The one kind of folder in which workers, reviewers and checks run, on the server and on runners: how it is filled, and how its content becomes a tree again. */
@NullMarked
package dev.workboard.delivery.worktree;

import org.jspecify.annotations.NullMarked;
