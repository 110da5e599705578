package dev.workboard.workers.engine;

/** The running program of an agent. No method waits for it. */
public interface AgentProcess {
    void write(String text);

    void closeInput();

    /** Does what Ctrl-C does. */
    void signalInterrupt();

    /** Ends a program that would wait for more work after its turn. */
    void dismiss();
}
