/** The methods and tools that start, stop and hand out work, and the slash command. */
@NullMarked
package dev.workboard.protocol.dispatch;

import org.jspecify.annotations.NullMarked;
