package dev.workboard.api.maintenance;

/** Is told how far long work has come. */
public interface Meter {
    Meter NONE = (step, done, total) -> {};

    void at(String step, long done, long total);
}
