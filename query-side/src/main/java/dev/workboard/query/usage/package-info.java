/** The queries for what work has cost, and how runs have ended. */
@NullMarked
package dev.workboard.query.usage;

import org.jspecify.annotations.NullMarked;
