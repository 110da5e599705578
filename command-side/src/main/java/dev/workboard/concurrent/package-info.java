/** The threads of a node: one timer and one pool, and the named queues through which its parts use them. */
@NullMarked
package dev.workboard.concurrent;

import org.jspecify.annotations.NullMarked;
