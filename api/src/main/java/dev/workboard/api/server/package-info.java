/** Starts and stops the server. */
@NullMarked
package dev.workboard.api.server;

import org.jspecify.annotations.NullMarked;
