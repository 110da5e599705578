/** Sessions: an agent runtime's conversations and runs, as it reports them. */
@NullMarked
package dev.workboard.domain.session;

import org.jspecify.annotations.NullMarked;
