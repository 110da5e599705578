/** The repositories of a node's settings: their clones, and whether cards can start on them. */
@NullMarked
package dev.workboard.delivery.repository;

import org.jspecify.annotations.NullMarked;
