/** The operations for running agents: their usage, their rests, what they wait for, and their settings. */
@NullMarked
package dev.workboard.protocol.agent;

import org.jspecify.annotations.NullMarked;
