package dev.workboard.workers.runtime;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.dispatch.SettleRun;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.rule.Hold;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The runners, as dispatch sees them: which agents they serve, whether one has room for a card, and which runs they had before this node led. */
public interface RunnerPool {
    /** An agent that can take cards, with the skills that it declares, if it does. */
    record Offer(String agentId, @Nullable List<String> skills) {}

    /** A run that an earlier leader gave to a runner. Its worker may have ended its card, and not yet exited. */
    record Inherited(RunClaim claim, SettleRun.Worker worker, String provisionalRunId, WorkerRuntime.Run run) {}

    /** Returns the agents that some runner key names, or named until it was revoked. They start nowhere else. */
    Set<String> agents();

    default boolean serves(String agentId) {
        return agents().contains(agentId);
    }

    /** Returns what the runners that are there now offer. */
    List<Offer> offers();

    /** Says why no runner can take this card for one of their agents just now. */
    Optional<Hold> whyNotNow(Card card, String agentId);

    /** Takes a slot for a card that has just been claimed, so that dispatch claims no more than the runners can take. The run that starts keeps it. */
    void reserve(Card claimed);

    /** Frees the slot of a launch that started no run. */
    void release(RunClaim claim);

    /** Begins to serve the runners, as only the leader does, and returns the runs that they have. {@code slotFreed} is called whenever one may take another. */
    List<Inherited> takeOver(Runnable slotFreed);

    /** Lets go of the runners, whose runs go on. */
    void standBy();

    /** Ends the runs of the runners that are lost. */
    void dropLost();
}
