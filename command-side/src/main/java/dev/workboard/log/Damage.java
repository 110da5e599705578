package dev.workboard.log;

/** Verification has found that the log is not as it was written. */
public final class Damage extends RuntimeException {
    public Damage(long position, String what) {
        this("Position " + position + " " + what);
    }

    public Damage(String message) {
        super(message);
    }
}
