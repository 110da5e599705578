/** The methods that runners call, and those that show the fleet. */
@NullMarked
package dev.workboard.protocol.fleet;

import org.jspecify.annotations.NullMarked;
