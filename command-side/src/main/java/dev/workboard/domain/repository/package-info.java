/** What the log remembers of the branches on which changes land. */
@NullMarked
package dev.workboard.domain.repository;

import org.jspecify.annotations.NullMarked;
