package dev.workboard.workers.dispatch;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.card.Card;

/** Sets runners' slots aside for launches that are under way, so that dispatch claims no more cards than the runners can take. */
public interface RunnerSlots {
    /** Takes a slot for a card that has just been claimed, if its agent works on runners. The run that starts keeps the slot. */
    void reserve(Card claimed);

    /** Frees the slot of a launch that started no run. */
    void release(RunClaim claim);
}
