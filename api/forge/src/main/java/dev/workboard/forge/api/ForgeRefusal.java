package dev.workboard.forge.api;

import java.io.IOException;

/** The forge has understood a request and will not do it. Other requests may still work. */
public final class ForgeRefusal extends IOException {
    private static final long serialVersionUID = 1;

    private final int status;

    ForgeRefusal(int status, String message) {
        super(message);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
