package dev.workboard.domain.card;

import dev.workboard.domain.Retained;
import dev.workboard.domain.SecretHash;
import java.time.Duration;

/**
 * An owner's lease on a card.
 *
 * @param ttlMs how far each heartbeat moves {@code expiresAt} ahead
 */
public record Claim(
        @Retained String ownerId, SecretHash token, long claimedAt, long lastHeartbeatAt, long expiresAt, long ttlMs) {
    public static final Duration DEFAULT_TTL = Duration.ofMinutes(30);
    public static final Duration GRACE = Duration.ofMinutes(5);

    /** What readers see in place of the token. */
    public static final String PLACEHOLDER = "[redacted]";

    public boolean expired(long now) {
        return now >= expiresAt;
    }

    public long lapsesAfter() {
        return expiresAt + GRACE.toMillis();
    }

    /** Whether the grace period after its expiry is over too. A lapsed claim no longer keeps others from the card. */
    public boolean lapsed(long now) {
        return now > lapsesAfter();
    }

    Claim renewed(long at, long newExpiry) {
        return new Claim(ownerId, token, claimedAt, at, newExpiry, ttlMs);
    }
}
