/**
 * The commands that pass on any operation of the catalog: one call from the arguments, or an MCP client's calls from
 * standard input.
 */
@NullMarked
package dev.workboard.cli.call;

import org.jspecify.annotations.NullMarked;
