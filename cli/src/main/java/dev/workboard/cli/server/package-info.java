/** The commands that run a server, report on its state, and manage the keys that give access to it. */
@NullMarked
package dev.workboard.cli.server;

import org.jspecify.annotations.NullMarked;
