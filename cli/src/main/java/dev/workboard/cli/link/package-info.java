/** {@code link} and {@code unlink}, which join either two cards, or this Workboard and an OpenClaw Gateway. */
@NullMarked
package dev.workboard.cli.link;

import org.jspecify.annotations.NullMarked;
