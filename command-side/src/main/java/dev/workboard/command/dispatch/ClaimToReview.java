package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.Budgets;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.Claims;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.rule.Gate;
import dev.workboard.domain.rule.Hold;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Claims a card whose change awaits review for its board's reviewer, if that may start now. */
public record ClaimToReview(CardId id, BiFunction<Card, String, List<Hold>> admission, int node)
        implements Command<Optional<ClaimCard.Claimed>> {
    @Override
    public Optional<ClaimCard.Claimed> run(Call call) {
        Card card = call.findCard(id);
        Policy policy = card == null ? null : call.policy(card.board());
        String reviewer = policy == null ? null : policy.reviewer();
        if (card == null
                || reviewer == null
                || !Gate.awaitsReviewer(card, policy)
                || !holds(call, card, reviewer).isEmpty()) {
            return Optional.empty();
        }
        call.runNodes().put(id, node);
        Budgets.countRun(call, card);
        String token = call.newId();
        Card claimed = CardWrite.of(call, call.card(id))
                .add(new WorkEvent.CardClaimed(reviewer, Claims.hash(token, call), Claim.DEFAULT_TTL.toMillis()))
                .add(new RunEvent.LaunchClaimed())
                .add(new GateEvent.ReviewBegun())
                .commit();
        return Optional.of(new ClaimCard.Claimed(claimed, token));
    }

    List<Hold> holds(Call call, Card card, String reviewer) {
        return Stream.concat(
                        Stream.of(
                                        Budgets.spentToday(call, card.board()),
                                        Budgets.spentOnCard(call, card),
                                        Budgets.outOfRuns(call, card.board()),
                                        new AgentCooldowns(call, reviewer).hold(),
                                        Claims.busy(call, reviewer, card.board(), id))
                                .flatMap(Optional::stream),
                        admission.apply(card, reviewer).stream())
                .toList();
    }
}
