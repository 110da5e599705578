package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.rule.Readiness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Who may claim a card. */
public final class Claims {
    private Claims() {}

    /** All that keeps this owner from claiming the card, once it is settled. */
    public static List<Hold> holds(Call call, Card card, String owner) {
        List<Hold> holds = new ArrayList<>();
        if (card.archived()) {
            holds.add(new Hold(Refusal.Reason.ARCHIVED, "The card is archived. Restore it first."));
        }
        Readiness readiness = call.guards().cards().readiness(card);
        Status status = readiness.settled(call.now());
        boolean claimed = Leases.claimStands(card, call.now());
        if (status.settles()) {
            holds.addAll(readiness.holds(status, Status.RUNNING, call.now()));
        } else if (!claimed && !card.parents().isEmpty()) {
            holds.add(new Hold(
                    Refusal.Reason.STATUS,
                    "A card with parents must be ready to be claimed, and this one is " + status
                            + ". Promote or reclaim it first."));
        }
        if (claimed) {
            holds.add(
                    new Hold(
                            Refusal.Reason.CLAIMED,
                            card.owner()
                                    + " has already claimed the card. Take another, or reclaim this one if its worker is gone."));
        }
        if (Leases.outOfRetries(card)) {
            holds.add(new Hold(
                    Refusal.Reason.RETRY_BUDGET,
                    "The card has failed " + card.failureCount()
                            + " times, which is more than its maxRetries. Reassign it to reset the count."));
        }
        busy(call, card, owner).ifPresent(holds::add);
        return holds;
    }

    private static Optional<Hold> busy(Call call, Card wanted, String owner) {
        return call.guards().cards().mayOccupy(owner).stream()
                .filter(id -> !id.equals(wanted.id()))
                .map(call::card)
                .filter(other -> Leases.occupies(other, call.now()))
                .findFirst()
                .map(other -> new Hold(
                        Refusal.Reason.OWNER_BUSY,
                        owner + " is busy with " + other.describe() + ". Complete, block or release that card first.",
                        other.id()));
    }

    static SecretHash hash(String token, Call call) {
        return SecretHash.of(token, call.newId().replace("-", ""));
    }
}
