/** Where a card's work happens on the host, and which paths a caller may name. */
@NullMarked
package dev.workboard.domain.workspace;

import org.jspecify.annotations.NullMarked;
