package dev.workboard.workers.engine;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an agent's program is kept from the rest of the machine.
 *
 * @param prefix the words that go before any command that runs it in Workboard's sandbox
 * @param sessions the folder in which that sandbox has the agent's sessions
 * @param ownSandbox whether the agent is asked for its own sandbox, because Workboard's does not work here
 */
public record Confinement(List<String> prefix, @Nullable Path sessions, boolean ownSandbox) {
    public static final Confinement NONE = new Confinement(List.of(), null, false);
    public static final Confinement OWN_SANDBOX = new Confinement(List.of(), null, true);
}
