/** Reactions: Axon event processors that follow the log, for all that must happen because of an event. */
@NullMarked
package dev.workboard.node.reaction;

import org.jspecify.annotations.NullMarked;
