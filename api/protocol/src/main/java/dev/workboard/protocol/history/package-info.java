/** The methods and tools that read the past, and the one that redacts it. */
@NullMarked
package dev.workboard.protocol.history;

import org.jspecify.annotations.NullMarked;
