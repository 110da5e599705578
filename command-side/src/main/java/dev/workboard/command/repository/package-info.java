/** The commands that record what Workboard finds out about a repository. */
@NullMarked
package dev.workboard.command.repository;

import org.jspecify.annotations.NullMarked;
