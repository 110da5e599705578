/** How answers and failures are spelled between processes, for clients and for other nodes. */
@NullMarked
package dev.workboard.node.wire;

import org.jspecify.annotations.NullMarked;
