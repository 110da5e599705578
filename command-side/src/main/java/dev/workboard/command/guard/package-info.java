/** Indexed tables in the log's database that answer questions across cards. They change in the same savepoint as the events. */
@NullMarked
package dev.workboard.command.guard;

import org.jspecify.annotations.NullMarked;
