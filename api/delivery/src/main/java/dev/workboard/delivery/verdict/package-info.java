/** Decides what a change's checks mean: whose fault a failure is, and what a person must see although they pass. */
@NullMarked
package dev.workboard.delivery.verdict;

import org.jspecify.annotations.NullMarked;
