/** Tells the endpoints in the settings what happens to cards, in order and at least once. */
@NullMarked
package dev.workboard.webhooks;

import org.jspecify.annotations.NullMarked;
