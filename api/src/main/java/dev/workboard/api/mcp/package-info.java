/** The tools over the Model Context Protocol, with the official SDK. */
@NullMarked
package dev.workboard.api.mcp;

import org.jspecify.annotations.NullMarked;
