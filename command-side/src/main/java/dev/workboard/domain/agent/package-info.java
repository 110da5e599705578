/** Whether an agent's runs work, and for how long its starts are held when they do not. */
@NullMarked
package dev.workboard.domain.agent;

import org.jspecify.annotations.NullMarked;
