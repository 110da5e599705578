/** Sessions boards as clients read them: frozen snapshots, in which only changed rows are built again. */
@NullMarked
package dev.workboard.query.session;

import org.jspecify.annotations.NullMarked;
