/** A proxy before an OpenClaw Gateway that answers {@code workboard.*} itself, so that OpenClaw's Control UI shows our cards. The Gateway alone decides who a client is and what it may do. */
@NullMarked
package dev.workboard.protocol.front;

import org.jspecify.annotations.NullMarked;
