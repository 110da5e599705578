/** The tools over the Model Context Protocol, with the official SDK. */
@NullMarked
package dev.workboard.protocol.mcp;

import org.jspecify.annotations.NullMarked;
