/** Carries a command's calls to a running server over HTTP or, when none runs, straight to the data folder. */
@NullMarked
package dev.workboard.cli.backend;

import org.jspecify.annotations.NullMarked;
