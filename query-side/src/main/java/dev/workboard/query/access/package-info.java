/** Queries about keys. */
@NullMarked
package dev.workboard.query.access;

import org.jspecify.annotations.NullMarked;
