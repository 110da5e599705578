/** Boards as clients see them, with counts of their cards. */
@NullMarked
package dev.workboard.query.board;

import org.jspecify.annotations.NullMarked;
