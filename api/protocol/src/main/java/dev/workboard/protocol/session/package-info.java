/** The methods of the session registry. */
@NullMarked
package dev.workboard.protocol.session;

import org.jspecify.annotations.NullMarked;
