/** The one catalog of operations, from which the WebSocket, HTTP, the tools and the CLI all serve. */
@NullMarked
package dev.workboard.protocol.catalog;

import org.jspecify.annotations.NullMarked;
