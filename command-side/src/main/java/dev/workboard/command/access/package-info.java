/** The commands that issue and revoke access keys. */
@NullMarked
package dev.workboard.command.access;

import org.jspecify.annotations.NullMarked;
