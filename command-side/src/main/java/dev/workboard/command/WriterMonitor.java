package dev.workboard.command;

import org.jspecify.annotations.Nullable;

/** Is told what the writer does, for metrics. */
public interface WriterMonitor {
    WriterMonitor NONE = new WriterMonitor() {};

    /** A command was answered, this long after it was sent. */
    default void answered(Command<?> command, @Nullable Throwable failure, long nanos) {}

    /** This many commands shared one commit. */
    default void committed(int commands) {}
}
