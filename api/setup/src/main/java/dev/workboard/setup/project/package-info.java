/** Finds out from a project's tracked files how it is set up and tested, and enters that in the settings. */
@NullMarked
package dev.workboard.setup.project;

import org.jspecify.annotations.NullMarked;
