package dev.workboard.workers.runtime;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.rule.Hold;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The runners of a process that is no server, and so has none. */
public final class NoRunners implements RunnerPool {
    @Override
    public Set<String> agents() {
        return Set.of();
    }

    @Override
    public List<Offer> offers() {
        return List.of();
    }

    @Override
    public Optional<Hold> whyNotNow(Card card, String agentId) {
        return Optional.empty();
    }

    @Override
    public void reserve(Card claimed) {}

    @Override
    public void release(RunClaim claim) {}

    @Override
    public List<Inherited> takeOver(Runnable slotFreed) {
        return List.of();
    }

    @Override
    public void standBy() {}

    @Override
    public void dropLost() {}
}
