/** Who is calling, and what they may do. */
@NullMarked
package dev.workboard.api.access;

import org.jspecify.annotations.NullMarked;
