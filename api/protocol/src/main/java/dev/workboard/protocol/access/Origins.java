package dev.workboard.protocol.access;

import org.jspecify.annotations.Nullable;

/** Refuses requests from web pages of other origins. Clients that are not browsers send no origin, and are allowed. */
public final class Origins {
    private Origins() {}

    public static boolean allowed(@Nullable String origin, @Nullable String host) {
        return origin == null
                || (host != null
                        && (origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host)));
    }
}
