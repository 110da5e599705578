package dev.workboard.command.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.card.GuidanceEvent;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import org.jspecify.annotations.Nullable;

/** A heartbeat: renews the claim for its original length, even after it expired. */
public record RenewClaim(
        CardId id,
        @Nullable String ownerId,
        @Nullable String token,
        @Nullable String note) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write =
                new Target(id, new ClaimScope(ClaimScope.Rule.CLAIM_REQUIRED, ownerId, token), null).open(call);
        Claim claim = requireNonNull(write.card().claim());
        // The answer to a heartbeat shows the worker what people have written.
        if (Guidance.of(write.card()).unread() > 0) {
            write.add(new GuidanceEvent.SteeringRead());
        }
        return write.add(new ClaimRenewed(call.now() + claim.ttlMs()))
                .comment(note)
                .commit();
    }
}
