/** The methods that manage keys, and what happens when one is revoked. */
@NullMarked
package dev.workboard.protocol.key;

import org.jspecify.annotations.NullMarked;
