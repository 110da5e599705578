package dev.workboard.workers.dispatch;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The runs of this node, each from the claim of its card until its end is recorded. For so long it holds the lease on its card's folders. */
final class SupervisedRuns {
    private final Set<SupervisedRun> runs = ConcurrentHashMap.newKeySet();

    private final Workspaces workspaces;

    SupervisedRuns(Workspaces workspaces) {
        this.workspaces = workspaces;
    }

    void add(SupervisedRun run) {
        workspaces.lease(run.claim.cardId());
        runs.add(run);
    }

    void remove(SupervisedRun run) {
        if (runs.remove(run)) {
            workspaces.release(run.claim.cardId());
        }
    }

    List<SupervisedRun> all() {
        return List.copyOf(runs);
    }

    List<SupervisedRun> of(CardId card) {
        return runs.stream().filter(run -> run.claim.cardId().equals(card)).toList();
    }

    boolean anyFor(CardId card) {
        return !of(card).isEmpty();
    }

    boolean has(RunClaim claim) {
        return runs.stream().anyMatch(run -> run.claim.equals(claim));
    }

    Set<CardId> cardsOn(BoardId board) {
        return runs.stream()
                .filter(run -> run.facts.board().equals(board))
                .map(run -> run.claim.cardId())
                .collect(Collectors.toSet());
    }

    int count() {
        return runs.size();
    }
}
