/** What the server tells Prometheus. */
@NullMarked
package dev.workboard.api.metrics;

import org.jspecify.annotations.NullMarked;
