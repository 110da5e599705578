/** Follows a card until it is done: when to start it, when to ask a person, and when to give up. */
@NullMarked
package dev.workboard.client.follow;

import org.jspecify.annotations.NullMarked;
