/** The methods and tools for boards. */
@NullMarked
package dev.workboard.api.board;

import org.jspecify.annotations.NullMarked;
