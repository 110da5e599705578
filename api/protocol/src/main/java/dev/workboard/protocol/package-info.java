/**
 * The list of all operations, and how their parameters read an import. Each package below is a capability or a
 * transport.
 */
@NullMarked
package dev.workboard.protocol;

import org.jspecify.annotations.NullMarked;
