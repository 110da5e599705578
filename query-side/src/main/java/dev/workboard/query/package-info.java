/** Answers reads from the views, after waiting for them to show every write that was acknowledged before. */
@NullMarked
package dev.workboard.query;

import org.jspecify.annotations.NullMarked;
