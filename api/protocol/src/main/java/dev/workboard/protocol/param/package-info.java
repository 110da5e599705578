/** Typed parameters: each reads itself from JSON by the protocol's conventions, and describes itself as a JSON schema. */
@NullMarked
package dev.workboard.protocol.param;

import org.jspecify.annotations.NullMarked;
