/** What the server tells Prometheus. */
@NullMarked
package dev.workboard.protocol.metrics;

import org.jspecify.annotations.NullMarked;
