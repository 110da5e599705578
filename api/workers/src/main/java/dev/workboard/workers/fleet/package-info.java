/** The server's side of runners: who is connected, which runs each has, and the code that goes to and fro. */
@NullMarked
package dev.workboard.workers.fleet;

import org.jspecify.annotations.NullMarked;
