package dev.workboard.workers.runtime;

import dev.workboard.domain.SecretHash;

/** Lends each worker an agent key that lasts no longer than its run. */
public interface RunKeys {
    /** A key that is valid until {@code giveBack} is run. */
    record Lent(String token, Runnable giveBack) {
        @Override
        public String toString() {
            return "a lent key"; // never the token
        }
    }

    /** A new key that nobody has stored yet. */
    record Minted(String id, String token, SecretHash hash) {
        @Override
        public String toString() {
            return id; // never the token
        }
    }

    /** The key sees only the board of the job's card. */
    Lent lend(WorkerRuntime.Job job, String keyName);

    /** Makes a key for a run on a runner. It is valid, on every node, while the table of such runs holds its hash. */
    Minted mint();
}
