/** What is recorded of a run on a runner, beside all that is recorded of any run. */
@NullMarked
package dev.workboard.command.runner;

import org.jspecify.annotations.NullMarked;
