/** The queries for the changes that are at the gate, and for those that have landed. */
@NullMarked
package dev.workboard.query.gate;

import org.jspecify.annotations.NullMarked;
