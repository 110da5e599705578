/** The Git checkout in which a command is typed: its board, and the acceptance tests that lie in it. */
@NullMarked
package dev.workboard.setup.checkout;

import org.jspecify.annotations.NullMarked;
