/** Front mode: a proxy before an OpenClaw Gateway, which answers the methods about boards itself. */
@NullMarked
package dev.workboard.openclaw.front;

import org.jspecify.annotations.NullMarked;
