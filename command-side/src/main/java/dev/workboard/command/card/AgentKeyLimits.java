package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardReclaimed;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.rule.Leases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an agent's own key may not make of a card. The rules judge the outcome of a write, so they hold for every tool. */
final class AgentKeyLimits {
    private AgentKeyLimits() {}

    static void check(Call call, ClaimScope scope, @Nullable Card before, Card after, List<CardEvent> events) {
        if (before != null && before.status() != after.status() && !takesBack(after, events)) {
            new ClaimScope(ClaimScope.Rule.HOLDER_WHILE_LIVE, call.actor().id(), scope.token())
                    .check(before, call.now());
        }
        if (keepsBusy(call, before, after)) {
            refuseToKeepBusy(call, after);
        }
        if (after.status() == Status.RUNNING && (before == null || before.status() != Status.RUNNING)) {
            Hold.refuseAny(Claims.boardFull(call, after.board()).stream().toList());
        }
    }

    /** Anybody may take a card from a worker that is gone, but not finish it in the same step. */
    private static boolean takesBack(Card after, List<CardEvent> events) {
        return events.stream().anyMatch(CardReclaimed.class::isInstance)
                && (after.status().settles() || after.status() == Status.BLOCKED);
    }

    /** Whether the write makes the card take a slot of an agent. A new card in review keeps dispatch from its assignee. */
    private static boolean keepsBusy(Call call, @Nullable Card before, Card after) {
        if (before == null) {
            return after.status() == Status.RUNNING || after.status() == Status.REVIEW;
        }
        return Leases.occupies(after, call.now())
                && !(Leases.occupies(before, call.now()) && before.owner().equals(after.owner()));
    }

    private static void refuseToKeepBusy(Call call, Card card) {
        String owner = card.owner();
        if (!owner.equals(call.actor().id()) && !owner.equals(Card.DISPATCHER)) {
            throw new Refusal(
                    Refusal.Reason.NOT_PERMITTED,
                    "A " + card.status() + " card would keep " + owner
                            + " busy, and only that agent can take on work. Give it the status ready.");
        }
        if (card.status() == Status.RUNNING && !owner.equals(Card.DISPATCHER)) {
            Hold.refuseAny(
                    Claims.busy(call, owner, card.board(), card.id()).stream().toList());
        }
    }
}
