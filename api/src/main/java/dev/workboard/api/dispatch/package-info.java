/** Dispatch: its methods and tools. */
@NullMarked
package dev.workboard.api.dispatch;

import org.jspecify.annotations.NullMarked;
