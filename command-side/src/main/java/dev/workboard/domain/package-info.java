/** What every part of the model shares: actors, refusals, text rules and the notion of a folded stream. */
@NullMarked
package dev.workboard.domain;

import org.jspecify.annotations.NullMarked;
