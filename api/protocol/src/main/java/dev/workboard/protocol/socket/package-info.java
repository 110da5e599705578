/** OpenClaw's Gateway protocol, version 4, over a WebSocket. */
@NullMarked
package dev.workboard.protocol.socket;

import org.jspecify.annotations.NullMarked;
