/** Boards: named groups of cards, with settings for dispatch. A board need not be stored to hold cards. */
@NullMarked
package dev.workboard.domain.board;

import org.jspecify.annotations.NullMarked;
