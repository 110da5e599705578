package dev.workboard.command.dispatch;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Gate;
import dev.workboard.domain.rule.Hold;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Lists all that keeps dispatch from starting a card. It writes nothing, and is a command only so that it sees exactly
 * the state that dispatch sees.
 */
public record Explain(CardId id, Admission admission, BiFunction<Card, String, List<Hold>> reviewerAdmission)
        implements Command<List<Hold>> {
    public Explain(CardId id, Admission admission) {
        this(id, admission, (card, reviewer) -> List.of());
    }

    @Override
    public List<Hold> run(Call call) {
        Card card = call.card(id);
        Policy policy = call.policy(card.board());
        if (policy == null || !Policy.gates(policy) || card.status() != Status.REVIEW) {
            // Of a card that is done, it is beside the point what else would keep it from starting.
            return Values.without(
                    StartRules.byDispatch(call, card, admission).holds(),
                    hold -> card.status() == Status.DONE
                            && hold.reason() != Refusal.Reason.STATUS
                            && hold.reason() != Refusal.Reason.ARCHIVED);
        }
        List<Hold> holds = new ArrayList<>(List.of(Gate.standing(card, policy)));
        if (card.archived()) {
            holds.add(new Hold(Refusal.Reason.ARCHIVED, "The card is archived, so its change waits. Restore it."));
        }
        if (Gate.awaitsReviewer(card, policy)) {
            holds.addAll(
                    new ClaimToReview(id, reviewerAdmission, 0).holds(call, card, requireNonNull(policy.reviewer())));
        }
        return holds;
    }
}
