/** The operations for reviewing changes, and for their receipts. */
@NullMarked
package dev.workboard.protocol.gate;

import org.jspecify.annotations.NullMarked;
