package dev.workboard.maintenance.progress;

/** Receives the progress of long work, so that a command can show it. */
public interface ProgressMeter {
    ProgressMeter NONE = (step, done, total) -> {};

    void at(String step, long done, long total);
}
