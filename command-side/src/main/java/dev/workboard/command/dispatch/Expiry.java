package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.RunEndings;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import dev.workboard.domain.card.WorkEvent.ClaimLapsed;
import dev.workboard.domain.card.WorkEvent.RetriesExhausted;
import dev.workboard.domain.rule.Leases;
import java.util.Optional;

/** Ends what has run out on a card: its time, its claim or its retries. Each rule returns the card if it has changed it. */
final class Expiry {
    private Expiry() {}

    static Optional<Card> failIfOverdue(Call call, Card card) {
        return Optional.ofNullable(Leases.whyOverdue(card, call.now())).map(overdue -> {
            CardWrite write = CardWrite.of(call, card);
            write.move(Status.BLOCKED)
                    .add(new CardFailed(overdue.cause(), overdue.reason(), null, write.notification()));
            return RunEndings.retryIfAllowed(call, write, card.owner()).commit();
        });
    }

    static Optional<Card> dropLapsedClaim(Call call, Card card) {
        return Leases.claimLapsed(card, call.now())
                ? Optional.of(CardWrite.of(call, card).add(new ClaimLapsed()).commit())
                : Optional.empty();
    }

    static Optional<Card> blockIfOutOfRetries(Call call, Card card) {
        if (!Leases.outOfRetriesWhileWaiting(card)) {
            return Optional.empty();
        }
        CardWrite write = CardWrite.of(call, card);
        return Optional.of(write.move(Status.BLOCKED)
                .add(new RetriesExhausted(write.notification()))
                .commit());
    }
}
