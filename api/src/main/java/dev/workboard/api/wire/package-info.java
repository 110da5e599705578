/** How answers and failures are spelled for clients, whatever carries them. */
@NullMarked
package dev.workboard.api.wire;

import org.jspecify.annotations.NullMarked;
