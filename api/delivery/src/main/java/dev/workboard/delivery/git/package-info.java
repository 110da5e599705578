/** Git's plumbing: the operator's settings, Workboard's own repositories, and the remotes and checkouts that they fetch from and land on. */
@NullMarked
package dev.workboard.delivery.git;

import org.jspecify.annotations.NullMarked;
