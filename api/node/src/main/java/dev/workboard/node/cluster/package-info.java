/** The servers of one PostgreSQL store: which are there, which leads, and how they ask each other. On SQLite a server is alone, and leads. */
@NullMarked
package dev.workboard.node.cluster;

import org.jspecify.annotations.NullMarked;
