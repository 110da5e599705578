/** Dispatch: choosing cards, starting their workers, watching them, and handing work to agents that ask for it. */
@NullMarked
package dev.workboard.workers.dispatch;

import org.jspecify.annotations.NullMarked;
