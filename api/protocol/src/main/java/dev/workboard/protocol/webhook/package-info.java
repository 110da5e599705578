/** The method that tries a webhook. */
@NullMarked
package dev.workboard.protocol.webhook;

import org.jspecify.annotations.NullMarked;
