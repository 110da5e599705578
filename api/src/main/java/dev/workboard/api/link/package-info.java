/** The link to an OpenClaw Gateway, which reports its sessions and runs workers. */
@NullMarked
package dev.workboard.api.link;

import org.jspecify.annotations.NullMarked;
