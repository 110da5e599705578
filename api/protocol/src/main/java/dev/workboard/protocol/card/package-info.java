/** The methods and tools for cards, and how their arguments become commands. */
@NullMarked
package dev.workboard.protocol.card;

import org.jspecify.annotations.NullMarked;
