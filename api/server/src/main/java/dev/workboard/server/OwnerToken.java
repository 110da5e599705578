package dev.workboard.server;

/** The token whose holder may do anything. */
record OwnerToken(String text) {
    @Override
    public String toString() {
        return "the owner token"; // never the token itself
    }
}
