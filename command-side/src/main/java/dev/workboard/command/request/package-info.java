/** The commands that keep the table of requests, which makes it safe to repeat a write. */
@NullMarked
package dev.workboard.command.request;

import org.jspecify.annotations.NullMarked;
