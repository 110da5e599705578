/** The runner: a process on another machine that fetches runs from a server, starts their workers, and reports on them. */
@NullMarked
package dev.workboard.runner;

import org.jspecify.annotations.NullMarked;
