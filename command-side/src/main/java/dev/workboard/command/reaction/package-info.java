/** The command with which a durable reaction stores how far it has come. */
@NullMarked
package dev.workboard.command.reaction;

import org.jspecify.annotations.NullMarked;
