package dev.workboard.workers.dispatch;

import dev.workboard.domain.card.CardId;
import java.io.InterruptedIOException;
import java.util.HashSet;
import java.util.Set;

/** Lets one thread at a time prepare or tidy a card's folders. */
final class FolderLocks {
    private final Set<CardId> locked = new HashSet<>();

    synchronized void lock(CardId card) throws InterruptedIOException {
        try {
            while (!locked.add(card)) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the wait for the card's folder was interrupted");
        }
    }

    synchronized void unlock(CardId card) {
        locked.remove(card);
        notifyAll();
    }
}
