/** A small project for {@code workboard demo}, and the scripted workers that get through it. */
@NullMarked
package dev.workboard.demo;

import org.jspecify.annotations.NullMarked;
