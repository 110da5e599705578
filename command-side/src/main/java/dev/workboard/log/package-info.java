/** The append-only log: its rows, their hash chain, and reading them back. */
@NullMarked
package dev.workboard.log;

import org.jspecify.annotations.NullMarked;
