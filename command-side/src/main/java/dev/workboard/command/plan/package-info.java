/** A person's three answers to a plan: to approve it, to reject it, or to have it revised. */
@NullMarked
package dev.workboard.command.plan;

import org.jspecify.annotations.NullMarked;
