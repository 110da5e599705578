/** The merge queue of a repository, and the ways in which its changes reach the branch. */
@NullMarked
package dev.workboard.delivery.landing;

import org.jspecify.annotations.NullMarked;
