package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.Claims;
import dev.workboard.command.guard.GuardKey;
import dev.workboard.command.guard.ReadyQueue;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.rule.Hold;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Claims the next card of a dispatch pass for a run. Each owner's first card is tried before anybody's second.
 *
 * @param tried the owner of each card that the pass has claimed
 * @param started the owner of each card that it has started
 * @param passed in each lane, the last card that the pass has found held
 */
public record PickToStart(
        @Nullable BoardId board,
        Admission admission,
        int node,
        List<String> tried,
        List<String> started,
        Collection<ReadyQueue.Candidate> passed)
        implements Command<PickToStart.Pick> {
    /** So many cards are listed as refused before the rest of a lane that is refused alike is passed over. */
    public static final int REFUSALS_LISTED = 50;

    /** One command looks past this many held cards at most, so that other writers get their turn. */
    private static final int HELD_PER_COMMAND = 100;

    /**
     * The claim, if there was a card to claim.
     *
     * @param refused the cards before it that only their workspace holds back
     * @param passed to be given to the pass's next command
     * @param exhausted whether no card is left to look at
     */
    public record Pick(
            ClaimCard.@Nullable Claimed claimed,
            Map<Card, Hold> refused,
            Collection<ReadyQueue.Candidate> passed,
            boolean exhausted) {}

    @Override
    public Pick run(Call call) {
        Map<Card, Hold> refused = new LinkedHashMap<>();
        Map<ReadyQueue.Lane, ReadyQueue.Candidate> lastHeld = new HashMap<>();
        ReadyQueue queue = call.guards().ready(call.now(), board, null, List.of(), assignee -> count(tried, assignee));
        for (ReadyQueue.Candidate earlier : passed) {
            queue.skipThrough(earlier);
            lastHeld.put(earlier.lane(), earlier);
        }
        for (int held = 0; held < HELD_PER_COMMAND; ) {
            ReadyQueue.Candidate candidate = queue.poll();
            if (candidate == null) {
                return new Pick(null, refused, lastHeld.values(), true);
            }
            if (hasHadItsShare(call, candidate.lane())) {
                continue;
            }
            Card card = call.card(candidate.id());
            StartRules.Route route = StartRules.byDispatch(call, card, admission);
            List<Hold> holds = route.holds();
            if (holds.isEmpty()) {
                return new Pick(StartRules.claim(call, card, route.agentId(), node), refused, lastHeld.values(), false);
            }
            boolean byWorkspace = holds.get(0).reason() == Refusal.Reason.WORKSPACE;
            if (holds.stream().anyMatch(StartRules::holdsWholeLane)
                    || (byWorkspace
                            && refused.size() >= REFUSALS_LISTED
                            && admission.refusesEveryFolder(route.agentId()))) {
                continue;
            }
            if (byWorkspace && refused.size() < REFUSALS_LISTED) {
                refused.put(card, holds.get(0));
            }
            lastHeld.put(candidate.lane(), candidate);
            queue.advance(candidate);
            held++;
        }
        return new Pick(null, refused, lastHeld.values(), false);
    }

    private boolean hasHadItsShare(Call call, ReadyQueue.Lane lane) {
        return count(started, lane.assignee()) >= Claims.slots(call, lane.assignee(), lane.board());
    }

    private static int count(List<String> owners, String assigneeKey) {
        return Collections.frequency(owners.stream().map(GuardKey::of).toList(), assigneeKey);
    }
}
