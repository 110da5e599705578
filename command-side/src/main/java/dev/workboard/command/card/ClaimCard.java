package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElseGet;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardClaimed;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.rule.Leases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives an owner a lease on a card, and starts the card if it was waiting.
 *
 * @param token the caller's own choice of token, if it has one
 */
public record ClaimCard(
        CardId id,
        String ownerId,
        @Nullable Long ttlSeconds,
        @Nullable String token) implements Command<ClaimCard.Claimed> {

    /** The claimed card and its token. Only this answer ever holds the token; the log has its hash. */
    public record Claimed(Card card, String token) {}

    @Override
    public Claimed run(Call call) {
        return claim(call, List.of());
    }

    /** Claims the card, with further events in the same write. */
    public Claimed claim(Call call, List<CardEvent> alongside) {
        if (Claim.PLACEHOLDER.equals(token)) {
            throw new Refusal(
                    Refusal.Reason.RESERVED_TOKEN,
                    Claim.PLACEHOLDER
                            + " stands for a hidden token and cannot be one. Leave token out to get a new one.");
        }
        Hold.refuseAny(Claims.holds(call, call.card(id), ownerId));
        return grant(call, alongside);
    }

    /** Claims a card that has just been found to have no {@linkplain Claims#holds holds} for the owner. */
    public Claimed grant(Call call, List<CardEvent> alongside) {
        Card card = Dependencies.settle(call, call.card(id));
        String secret = requireNonNullElseGet(token, call::newId);
        long ttl = ttlSeconds == null ? Claim.DEFAULT_TTL.toMillis() : Leases.millis(ttlSeconds);
        CardWrite write = CardWrite.of(call, card).add(new CardClaimed(ownerId, Claims.hash(secret, call), ttl));
        alongside.forEach(write::add);
        if (card.status().starts()) {
            write.move(Status.RUNNING);
        }
        return new Claimed(write.commit(), secret);
    }
}
