/** The benchmarks and their load generator, which starts real servers as processes and calls them over WebSockets. */
@NullMarked
package dev.workboard.bench;

import org.jspecify.annotations.NullMarked;
