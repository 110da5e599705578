package dev.workboard.command;

import java.util.concurrent.atomic.AtomicLong;
import org.axonframework.common.IdentifierFactory;

/**
 * Numbers Axon's messages. Their ids are never stored or sent, and its default, a random UUID for each, costs a write more than its hashes do.
 * Axon finds this class through {@code META-INF/services}.
 */
public final class MessageIds extends IdentifierFactory {
    private final AtomicLong last = new AtomicLong();

    @Override
    public String generateIdentifier() {
        return Long.toString(last.incrementAndGet());
    }
}
