/** A card's state, its events, and the fold from the one to the other. */
@NullMarked
package dev.workboard.domain.card;

import org.jspecify.annotations.NullMarked;
