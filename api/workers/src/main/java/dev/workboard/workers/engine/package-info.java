/** How to start each kind of coding agent, and how to read what it prints. Nothing here knows of cards or of the log. */
@NullMarked
package dev.workboard.workers.engine;

import org.jspecify.annotations.NullMarked;
