package dev.workboard.command.card;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Claim;
import org.jspecify.annotations.Nullable;

/**
 * How far a card's claim limits a caller.
 *
 * @param caller who says that they own the claim, if anybody does
 * @param token the claim token that they gave, if any
 */
public record ClaimScope(
        Rule rule, @Nullable String caller, @Nullable String token) {
    public static final ClaimScope OPERATOR = new ClaimScope(Rule.ANYONE, null, null);

    /** In every rule but {@code OWNER_OR_TOKEN}, a token that is given must be the claim's. */
    public enum Rule {
        /** Anybody may. */
        ANYONE,
        /** While a claim has not lapsed, its owner or whoever has its token. For calls that span cards. */
        OWNER_OR_TOKEN,
        /** While a claim has not lapsed, its holder. */
        HOLDER_WHILE_LIVE,
        /** While there is a claim, its holder. */
        HOLDER,
        /** There must be a claim, and the caller must hold it. */
        CLAIM_REQUIRED
    }

    void check(Card card, long now) {
        Claim claim = card.claim();
        if (claim == null || (claim.lapsed(now) && rule != Rule.HOLDER && !heldByCaller(claim))) {
            if (rule == Rule.CLAIM_REQUIRED) {
                throw new Refusal(
                        Refusal.Reason.NOT_CLAIMED,
                        "Nobody has claimed " + card.describe() + ", which is " + card.status() + ". "
                                + adviceWithoutClaim(card));
            }
            return;
        }

        if (token != null && claim.token().matches(token)) {
            return;
        }
        if (token != null && rule != Rule.OWNER_OR_TOKEN) {
            throw new Refusal(
                    Refusal.Reason.WRONG_TOKEN,
                    "That is not the token of the present claim on " + card.describe() + ", which " + claim.ownerId()
                            + " holds. If your claim was replaced, stop working on this card.");
        }
        if (rule != Rule.ANYONE && caller != null && !caller.equals(claim.ownerId())) {
            throw new Refusal(
                    Refusal.Reason.CLAIMED,
                    claim.ownerId() + " has claimed " + card.describe()
                            + ". Give the claim's token, or reclaim the card if its worker is gone.");
        }
    }

    private static String adviceWithoutClaim(Card card) {
        return switch (card.status()) {
            case DONE -> "It is already completed, so nothing is left to do. To add something, leave a comment.";
            case BLOCKED, REVIEW ->
                "The work on it has already ended, so stop working on it. To add something, leave a comment.";
            default -> "Claim it first; if you had, your claim has ended.";
        };
    }

    /** A lapsed claim holds nobody else back, but its holder may still renew it or finish. */
    private boolean heldByCaller(Claim claim) {
        return token != null ? claim.token().matches(token) : (caller == null || caller.equals(claim.ownerId()));
    }

    @Override
    public String toString() {
        return rule + " for " + caller; // never the token
    }
}
