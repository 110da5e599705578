package dev.workboard.delivery.change;

import dev.workboard.domain.card.CardId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Knows the cards whose folders a run of this node may be using. Dispatch says so as each run begins and ends. */
public final class WorktreeLeases {
    private final Map<CardId, Integer> runs = new ConcurrentHashMap<>();
    private volatile Runnable released = () -> {};

    public void lease(CardId card) {
        runs.merge(card, 1, Integer::sum);
    }

    public void release(CardId card) {
        runs.computeIfPresent(card, (same, count) -> count == 1 ? null : count - 1);
        released.run();
    }

    public boolean isLeased(CardId card) {
        return runs.containsKey(card);
    }

    public void onRelease(Runnable listener) {
        released = listener;
    }
}
