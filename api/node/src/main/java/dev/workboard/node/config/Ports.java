package dev.workboard.node.config;

import org.jspecify.annotations.Nullable;

/** Checks the port numbers in the settings. */
final class Ports {
    private Ports() {}

    static void require(@Nullable Integer port) {
        if (port != null && (port < 0 || port > 65535)) {
            throw new IllegalArgumentException("a port is a number from 0 to 65535");
        }
    }
}
