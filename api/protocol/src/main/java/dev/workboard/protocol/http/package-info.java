/** The HTTP routes: methods, tools, probes and metrics. */
@NullMarked
package dev.workboard.protocol.http;

import org.jspecify.annotations.NullMarked;
