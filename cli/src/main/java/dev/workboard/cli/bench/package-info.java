/**
 * {@code workboard bench} and its load generator, which starts real servers as processes and calls them over
 * WebSockets.
 */
@NullMarked
package dev.workboard.cli.bench;

import org.jspecify.annotations.NullMarked;
