/** Who is calling, and what they may do. */
@NullMarked
package dev.workboard.protocol.access;

import org.jspecify.annotations.NullMarked;
