/** A thin layer over JDBC, and the one place for what differs between databases. */
@NullMarked
package dev.workboard.sql;

import org.jspecify.annotations.NullMarked;
