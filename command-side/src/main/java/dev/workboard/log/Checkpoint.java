package dev.workboard.log;

/** A place in the log and the hash there, in hex, which stands for everything up to it. */
public record Checkpoint(long position, String hash) {
    public static final Checkpoint START = new Checkpoint(0, "0".repeat(64));
}
