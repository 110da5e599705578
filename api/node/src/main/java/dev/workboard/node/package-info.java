/** What every process that opens a store needs, whether it is a server or one CLI call. */
@NullMarked
package dev.workboard.node;

import org.jspecify.annotations.NullMarked;
