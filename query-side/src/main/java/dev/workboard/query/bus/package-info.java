/** Sends queries, once the views hold every write that came before them. */
@NullMarked
package dev.workboard.query.bus;

import org.jspecify.annotations.NullMarked;
