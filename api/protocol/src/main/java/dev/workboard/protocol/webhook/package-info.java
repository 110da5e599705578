/** Tells the endpoints in the settings what happens to cards, as Standard Webhooks describes. Each has a durable reaction of its own. */
@NullMarked
package dev.workboard.protocol.webhook;

import org.jspecify.annotations.NullMarked;
