package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.LineComment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records the verdict that a reviewer's engine has reported, and answers whether its run still had the card. The actor is the reviewer. */
public record RecordReview(
        RunClaim claim, boolean approves, @Nullable String comment, List<LineComment> lines)
        implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Card card = call.findCard(claim.cardId());
        if (card == null || !claim.standsOn(card)) {
            return false;
        }
        new ReviewChange(card.id(), CardChange.Standing.AGENT, approves, null, comment, lines, null).run(call);
        return true;
    }
}
