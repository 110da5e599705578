/** The server that runs only while commands follow cards, and the lock through which they share it. */
@NullMarked
package dev.workboard.client.temporary;

import org.jspecify.annotations.NullMarked;
