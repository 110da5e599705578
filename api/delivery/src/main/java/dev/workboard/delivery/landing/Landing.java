package dev.workboard.delivery.landing;

import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A way in which checked changes reach a branch. It records in the log what it means to do before it does it, and a change has landed only
 * once it is read back from the branch. So a crash at any point lands a change exactly once. Only the leader calls it.
 */
public interface Landing {
    /** Whether a repository with these settings lands its changes in this way. */
    boolean serves(Repository settings);

    /** Says how soon a repository's next turn is due. It returns nothing if only an event can give it work, and never waits. */
    Optional<Duration> dueIn(String repository);

    /** Takes one turn, and throws for a fault that holds all changes of the repository. Only one turn of a repository runs at a time. */
    void turn(String repository, BooleanSupplier leads) throws IOException;
}
