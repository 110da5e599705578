/** The queries for all that waits for a person. */
@NullMarked
package dev.workboard.query.inbox;

import org.jspecify.annotations.NullMarked;
