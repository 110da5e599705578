/** The methods that link to an OpenClaw Gateway, and unlink. */
@NullMarked
package dev.workboard.protocol.link;

import org.jspecify.annotations.NullMarked;
