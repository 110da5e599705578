/** Puts workers, setups and checks into bubblewrap, where they see little of the machine and can write less. */
@NullMarked
package dev.workboard.workers.isolation;

import org.jspecify.annotations.NullMarked;
