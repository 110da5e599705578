/** What {@code init}, {@code doctor} and {@code link} do: they set up a machine, a project and a Gateway, and check that setup. */
@NullMarked
package dev.workboard.setup;

import org.jspecify.annotations.NullMarked;
