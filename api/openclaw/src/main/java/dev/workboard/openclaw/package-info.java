/** The link to an OpenClaw Gateway, which reports its sessions and runs workers. */
@NullMarked
package dev.workboard.openclaw;

import org.jspecify.annotations.NullMarked;
