/** The methods that say how the server stands. */
@NullMarked
package dev.workboard.protocol.status;

import org.jspecify.annotations.NullMarked;
