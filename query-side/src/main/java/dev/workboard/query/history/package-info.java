/** The past: events, cards as they were, and how work has flowed. */
@NullMarked
package dev.workboard.query.history;

import org.jspecify.annotations.NullMarked;
