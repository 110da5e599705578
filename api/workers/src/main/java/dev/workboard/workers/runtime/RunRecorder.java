package dev.workboard.workers.runtime;

import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.Usage;
import dev.workboard.workers.engine.Review;
import org.jspecify.annotations.Nullable;

/** Connects an engine's run to its card: what the run may build on and spend, and where its session and usage are recorded. */
public interface RunRecorder {
    /** Returns the id of the session to resume, if there is one. */
    @Nullable
    String resumedSession();

    Usage usedBefore();

    /** Returns what the run may spend, in millionths of a dollar, if a budget limits it. */
    @Nullable
    Long allowanceMicros();

    void session(String id);

    /** Takes all that the session has used so far, and records what is new. */
    void used(Usage sessionTotal, @Nullable String model);

    /** Takes the verdict of a reviewer's model. It is ignored in any other run, and once the run has lost its card. */
    void reviewed(Review review);

    /** Is told before a worker starts whether it is isolated. */
    void isolated(boolean isolated);

    /** Takes the hosts that one of the run's sandboxes has asked for so far. */
    void contacted(Hosts hosts);

    /** Adds a line to the card's worker log. */
    void warn(String message);
}
