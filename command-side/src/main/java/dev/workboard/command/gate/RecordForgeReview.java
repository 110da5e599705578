package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.LineComment;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives the reviews of a person on the forge their effect, once. The actor is that person.
 *
 * @param comment says what must change, if the person has asked for changes
 */
public record RecordForgeReview(
        ChangeRound round,
        List<Long> reviews,
        Effect effect,
        @Nullable String comment,
        List<LineComment> lines) implements Command<Optional<Card>> {
    public enum Effect {
        APPROVAL,
        WITHDRAWAL,
        RETURN
    }

    @Override
    public Optional<Card> run(Call call) {
        String by = call.actor().id();
        return round.pastChecks(call)
                .filter(passage -> effect == Effect.WITHDRAWAL
                        || !requireNonNull(passage.write.card().pullRequest())
                                .reviews()
                                .containsAll(reviews))
                .map(passage -> {
                    if (effect == Effect.WITHDRAWAL) {
                        passage.write.add(new GateEvent.ApprovalWithdrawn(by));
                        return passage.keepOrAdvance();
                    }
                    passage.write.add(new ForgeEvent.ReviewsTakenUp(reviews));
                    if (effect == Effect.RETURN) {
                        return passage.giveBack(
                                CardChange.ReturnCause.CHANGES_REQUESTED, by, requireNonNull(comment), lines);
                    }
                    passage.write.add(new GateEvent.ChangeApproved(by, CardChange.Standing.APPROVER, comment));
                    return passage.keepOrAdvance();
                });
    }
}
