package dev.workboard.protocol.access;

import org.jspecify.annotations.Nullable;

/** Keeps pages of other origins out. Clients that are not browsers send no origin. */
public final class Origins {
    private Origins() {}

    public static boolean allowed(@Nullable String origin, @Nullable String host) {
        return origin == null
                || (host != null
                        && (origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host)));
    }
}
