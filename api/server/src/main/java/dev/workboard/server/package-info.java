/** Spring Boot wires the other modules into a server here, and starts and stops them. */
@NullMarked
package dev.workboard.server;

import org.jspecify.annotations.NullMarked;
