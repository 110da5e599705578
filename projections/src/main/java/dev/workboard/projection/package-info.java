/** Follows the log with an Axon tracking processor and keeps the views file, which can be thrown away at any time. */
@NullMarked
package dev.workboard.projection;

import org.jspecify.annotations.NullMarked;
