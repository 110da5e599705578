/** How long work tells of its progress. */
@NullMarked
package dev.workboard.maintenance.progress;

import org.jspecify.annotations.NullMarked;
