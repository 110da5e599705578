/** Takes each change at the gate its next step, in the background. */
@NullMarked
package dev.workboard.delivery.gate;

import org.jspecify.annotations.NullMarked;
