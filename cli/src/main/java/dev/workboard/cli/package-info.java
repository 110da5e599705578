/**
 * The entry points of the program: {@code Main}, which knows every command by its name, and two helpers that the build
 * and the launcher run. The commands are in the packages below, by what they do.
 */
@NullMarked
package dev.workboard.cli;

import org.jspecify.annotations.NullMarked;
