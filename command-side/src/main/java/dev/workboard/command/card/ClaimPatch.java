package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.card.Claim;
import org.jspecify.annotations.Nullable;

/** The fields of a claim that an operator wrote through a card's metadata. */
public record ClaimPatch(
        @Nullable String ownerId,
        @Nullable String token,
        @Nullable Long claimedAt,
        @Nullable Long lastHeartbeatAt,
        @Nullable Long expiresAt) {

    /** Merges field by field. Without an owner and a real token there is no claim. */
    @Nullable
    Claim applyTo(@Nullable Claim old, Call call) {
        String secret = Claim.PLACEHOLDER.equals(token) ? null : token;
        if (old != null) {
            SecretHash hash = secret == null || old.token().matches(secret) ? old.token() : Claims.hash(secret, call);
            return new Claim(
                    requireNonNullElse(ownerId, old.ownerId()),
                    hash,
                    requireNonNullElse(claimedAt, old.claimedAt()),
                    requireNonNullElse(lastHeartbeatAt, old.lastHeartbeatAt()),
                    requireNonNullElse(expiresAt, old.expiresAt()),
                    old.ttlMs());
        }
        return secret == null ? null : toClaim(Claims.hash(secret, call), call.now());
    }

    /** A new claim from these fields, if they name an owner. */
    public @Nullable Claim toClaim(SecretHash hash, long now) {
        long start = requireNonNullElse(claimedAt, now);
        long heartbeat = requireNonNullElse(lastHeartbeatAt, start);
        long ttl = expiresAt != null && expiresAt > heartbeat ? expiresAt - heartbeat : Claim.DEFAULT_TTL.toMillis();
        return ownerId == null
                ? null
                : new Claim(ownerId, hash, start, heartbeat, requireNonNullElse(expiresAt, heartbeat + ttl), ttl);
    }

    @Override
    public String toString() {
        return "claim of " + ownerId; // never the token
    }
}
