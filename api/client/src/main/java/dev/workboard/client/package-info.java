/** Calls the catalog and reads its answers as records: through a running server over HTTP or, when none runs, straight on the data folder. */
@NullMarked
package dev.workboard.client;

import org.jspecify.annotations.NullMarked;
