/** Puts the command side and the query side together over one data folder. */
@NullMarked
package dev.workboard.api;

import org.jspecify.annotations.NullMarked;
