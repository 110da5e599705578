/** Git's plumbing: Workboard's own clone of a repository, the folders that are checked out from it, and its diffs. */
@NullMarked
package dev.workboard.delivery.git;

import org.jspecify.annotations.NullMarked;
