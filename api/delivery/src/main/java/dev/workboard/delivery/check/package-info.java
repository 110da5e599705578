/** Runs a repository's setup and checks on a commit, and keeps the baseline of its branch. */
@NullMarked
package dev.workboard.delivery.check;

import org.jspecify.annotations.NullMarked;
