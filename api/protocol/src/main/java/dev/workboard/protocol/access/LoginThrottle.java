package dev.workboard.protocol.access;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.InstantSource;

/**
 * Slows down guessing. After ten failures an address is turned away, and gets one more try every six seconds. An address
 * that has shown the owner token before is not locked out of it, so one misconfigured agent cannot shut out its whole host.
 */
final class LoginThrottle {
    private static final int FREE_FAILURES = 10;
    private static final long COST_MS = 6_000;
    private static final int ADDRESSES = 10_000;

    private final InstantSource clock;

    /** When each address's failures will all have been forgiven. Each failure moves that six seconds later. */
    private final Cache<String, Long> forgivenAt =
            Caffeine.newBuilder().maximumSize(ADDRESSES).build();

    private final Cache<String, Boolean> trusted =
            Caffeine.newBuilder().maximumSize(ADDRESSES).build();

    LoginThrottle(InstantSource clock) {
        this.clock = clock;
    }

    boolean refuses(String address) {
        return requireNonNullElse(forgivenAt.getIfPresent(address), 0L) - clock.millis()
                > (FREE_FAILURES - 1) * COST_MS;
    }

    void failed(String address) {
        long now = clock.millis();
        forgivenAt.asMap().merge(address, now + COST_MS, (earlier, first) -> Math.max(earlier, now) + COST_MS);
    }

    /**
     * Whether to admit a correct owner token from this address. An address that is admitted once is trusted from then
     * on.
     */
    boolean admitsOwner(String address) {
        if (trusted.getIfPresent(address) == null) {
            if (refuses(address)) {
                return false;
            }
            trusted.put(address, true);
        }
        return true;
    }
}
