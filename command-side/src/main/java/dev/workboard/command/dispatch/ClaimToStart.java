package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;

/** Claims one named card for a run. */
public record ClaimToStart(CardId id, Admission admission, int node) implements Command<ClaimCard.Claimed> {
    @Override
    public ClaimCard.Claimed run(Call call) {
        StartRules.Route route = StartRules.byHand(call, call.card(id), admission);
        Hold.refuseAny(route.holds());
        return StartRules.claim(call, call.card(id), route.agentId(), node);
    }
}
