/**
 * Tables in the log's database that hold no events: session facts, conversations, key hashes and the node of each run.
 * They change in the writer's transaction, and are not part of the history.
 */
@NullMarked
package dev.workboard.table;

import org.jspecify.annotations.NullMarked;
