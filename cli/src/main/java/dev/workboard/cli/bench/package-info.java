/** The load generator behind {@code workboard bench}: real servers as processes, called over their WebSocket. */
@NullMarked
package dev.workboard.cli.bench;

import org.jspecify.annotations.NullMarked;
