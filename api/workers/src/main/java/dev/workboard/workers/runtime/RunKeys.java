package dev.workboard.workers.runtime;

/** Lends each worker an agent key that lasts no longer than its run. */
public interface RunKeys {
    /** A key that is valid until it is closed. */
    interface Lent extends AutoCloseable {
        String token();

        @Override
        void close();
    }

    Lent lend(String agentId, String runId);
}
