/** Does what the gate's events call for: it commits a worker's folder, runs the checks, and lands changes. The rules are in {@code command-side}. */
@NullMarked
package dev.workboard.delivery.gate;

import org.jspecify.annotations.NullMarked;
