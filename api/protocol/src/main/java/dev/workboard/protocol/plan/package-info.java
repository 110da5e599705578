/** The operations for reading a plan and answering it. */
@NullMarked
package dev.workboard.protocol.plan;

import org.jspecify.annotations.NullMarked;
