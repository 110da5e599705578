/** Finds out from a project's tracked files how it is set up and tested, and enters that in the settings. */
@NullMarked
package dev.workboard.node.project;

import org.jspecify.annotations.NullMarked;
