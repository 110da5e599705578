/** The methods and tools for boards. */
@NullMarked
package dev.workboard.protocol.board;

import org.jspecify.annotations.NullMarked;
