package dev.workboard.maintenance;

/** Is told how far long work has come. */
public interface ProgressMeter {
    ProgressMeter NONE = (step, done, total) -> {};

    void at(String step, long done, long total);
}
