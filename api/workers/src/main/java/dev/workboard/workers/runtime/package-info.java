/** Worker runtimes: what actually runs an agent on a card. */
@NullMarked
package dev.workboard.workers.runtime;

import org.jspecify.annotations.NullMarked;
