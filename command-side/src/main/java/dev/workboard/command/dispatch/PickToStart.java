package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.guard.ReadyQueue;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.rule.Hold;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Claims the next card of a dispatch pass for a run. Each owner's first card is tried before anybody's second.
 *
 * @param tried the owner of each card that the pass has claimed
 * @param started the owner of each card that it has started
 */
public record PickToStart(
        @Nullable BoardId board, Admission admission, int node, List<String> tried, List<String> started)
        implements Command<PickToStart.Pick> {
    private static final int REFUSALS_LISTED = 50;

    /**
     * The claim, if there was a card to claim.
     *
     * @param refused the cards before it that only their workspace holds back
     */
    public record Pick(ClaimCard.@Nullable Claimed claimed, Map<Card, Hold> refused) {}

    @Override
    public Pick run(Call call) {
        Map<Card, Hold> refused = new LinkedHashMap<>();
        ReadyQueue queue =
                call.guards().ready(call.now(), board, null, null, owner -> Collections.frequency(tried, owner));
        for (ReadyQueue.Candidate candidate = queue.poll(); candidate != null; candidate = queue.poll()) {
            if (Collections.frequency(started, candidate.assignee())
                    >= call.orchestration(candidate.board()).slotsPerOwner()) {
                continue;
            }
            Card card = call.card(candidate.id());
            List<Hold> holds = StartRules.byDispatch(call, card, admission);
            if (holds.isEmpty()) {
                return new Pick(StartRules.claim(call, card, node), refused);
            }
            if (holds.stream().noneMatch(StartRules::holdsWholeLane)) {
                queue.advance(candidate);
                if (holds.get(0).reason() == Refusal.Reason.WORKSPACE && refused.size() < REFUSALS_LISTED) {
                    refused.put(card, holds.get(0));
                }
            }
        }
        return new Pick(null, refused);
    }
}
