/** Cards as clients see them, and the queries that find them. */
@NullMarked
package dev.workboard.query.card;

import org.jspecify.annotations.NullMarked;
