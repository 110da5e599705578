/** The same catalog wired by hand, for the CLI when no server runs, since Spring would slow each call. */
@NullMarked
package dev.workboard.server.embedded;

import org.jspecify.annotations.NullMarked;
