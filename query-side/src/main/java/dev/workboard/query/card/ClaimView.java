package dev.workboard.query.card;

import dev.workboard.domain.card.Claim;
import org.jspecify.annotations.Nullable;

/** A claim without its secret. */
public record ClaimView(String ownerId, @Nullable String token, long claimedAt, long lastHeartbeatAt, long expiresAt) {
    static @Nullable ClaimView of(@Nullable Claim claim, @Nullable String placeholder) {
        return claim == null
                ? null
                : new ClaimView(
                        claim.ownerId(), placeholder, claim.claimedAt(), claim.lastHeartbeatAt(), claim.expiresAt());
    }
}
