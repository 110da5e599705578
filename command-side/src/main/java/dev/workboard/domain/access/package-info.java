/** Access keys and scopes. */
@NullMarked
package dev.workboard.domain.access;

import org.jspecify.annotations.NullMarked;
