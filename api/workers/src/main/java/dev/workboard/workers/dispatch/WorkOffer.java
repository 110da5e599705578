package dev.workboard.workers.dispatch;

import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.command.guard.GuardKey;
import dev.workboard.command.guard.ReadyQueue;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One round of offering the ready cards to waiting agents, the longest-waiting first. One agent tries, then two, then
 * four. When one finds nothing, all who want the same are passed over, so the cost follows the number of
 * cards and not the number of agents.
 */
final class WorkOffer {
    private static final int MOST_AT_ONCE = 128;

    /** Which of the unassigned cards an agent would take. */
    private record Want(
            @Nullable BoardId board,
            Set<String> labels,
            @Nullable List<String> skills,
            BoardAccess boards) {
        static Want of(ClaimWaiters.Request request) {
            ClaimNext command = request.command();
            return new Want(
                    command.board(),
                    Set.copyOf(command.labels()),
                    command.skills(),
                    request.actor().boardAccess());
        }
    }

    private final Map<String, Set<BoardId>> boardsByAssignee = new HashMap<>();
    private final Set<Want> unmet = new HashSet<>();

    WorkOffer(List<ReadyQueue.Lane> lanes) {
        lanes.forEach(lane -> boardsByAssignee
                .computeIfAbsent(lane.assignee(), assignee -> new HashSet<>())
                .add(lane.board()));
    }

    void makeTo(List<ClaimWaiter> waiters) {
        Iterator<ClaimWaiter> rest = waiters.iterator();
        int atOnce = 1;
        while (rest.hasNext()) {
            Map<ClaimWaiter, CompletableFuture<ClaimWaiter.Result>> tries = new LinkedHashMap<>();
            while (rest.hasNext() && tries.size() < atOnce) {
                ClaimWaiter waiter = rest.next();
                if (mayFindACard(waiter.request)) {
                    tries.put(waiter, waiter.tryToClaim());
                }
            }
            tries.forEach((waiter, result) -> {
                if (result.join() == ClaimWaiter.Result.NOTHING) {
                    unmet.add(Want.of(waiter.request));
                }
            });
            atOnce = Math.min(2 * atOnce, MOST_AT_ONCE);
        }
    }

    private boolean mayFindACard(ClaimWaiters.Request request) {
        ClaimNext command = request.command();
        return hasReady(command.ownerId(), command.board())
                || (hasReady(Card.DISPATCHER, command.board()) && !unmet.contains(Want.of(request)));
    }

    private boolean hasReady(String assignee, @Nullable BoardId board) {
        Set<BoardId> boards = boardsByAssignee.get(GuardKey.of(assignee));
        return boards != null && (board == null || boards.contains(board));
    }
}
