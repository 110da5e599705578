/** The methods of the session registry. */
@NullMarked
package dev.workboard.api.session;

import org.jspecify.annotations.NullMarked;
