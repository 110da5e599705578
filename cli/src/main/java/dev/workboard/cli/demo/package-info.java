/** {@code workboard demo}: a temporary server on which scripted workers get through a small project. */
@NullMarked
package dev.workboard.cli.demo;

import org.jspecify.annotations.NullMarked;
