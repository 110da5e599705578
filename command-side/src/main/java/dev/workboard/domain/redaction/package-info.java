/** Erasing text that should never have been written, in a way that the log itself records. */
@NullMarked
package dev.workboard.domain.redaction;

import org.jspecify.annotations.NullMarked;
