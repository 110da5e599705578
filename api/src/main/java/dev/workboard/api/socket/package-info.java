/** OpenClaw's Gateway protocol, version 4, over a WebSocket. */
@NullMarked
package dev.workboard.api.socket;

import org.jspecify.annotations.NullMarked;
