/** The operations on the session registry and on Sessions boards. */
@NullMarked
package dev.workboard.protocol.session;

import org.jspecify.annotations.NullMarked;
