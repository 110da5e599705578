/** The HTTP routes: methods, tools, probes and metrics. */
@NullMarked
package dev.workboard.api.http;

import org.jspecify.annotations.NullMarked;
