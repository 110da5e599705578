package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.Dependencies;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.WorkEvent.WorkerProtocolSet;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.card.WorkerProtocol;
import dev.workboard.domain.rule.Readiness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Settles waiting cards, fails overdue runs, drops lapsed claims and marks triage cards for an orchestrator. It visits
 * only cards that the guard tables say are due, and writes nothing when it finds nothing to do.
 *
 * @param board null for all boards
 */
public record DataPass(@Nullable BoardId board) implements Command<DataPass.Outcome> {

    public record Outcome(List<Card> promoted, List<Card> reclaimed, List<Card> blocked, List<Card> orchestrated) {
        public int count() {
            return promoted.size() + reclaimed.size() + blocked.size() + orchestrated.size();
        }
    }

    @Override
    public Outcome run(Call call) {
        if (board != null) {
            call.requireCardsBoard(board);
        }
        List<CardId> candidates = new ArrayList<>(call.guards().cards().unsettled(call.now(), board));
        candidates.addAll(call.guards().cards().overdue(call.now(), board));
        Map<BoardId, Integer> quotas = new HashMap<>();
        for (BoardId id : call.guards().boardsThatDecompose()) {
            if (board == null || board.equals(id)) {
                int quota = call.orchestration(id).decomposeQuota();
                quotas.put(id, quota);
                candidates.addAll(call.guards().cards().undecomposed(id, call.now(), quota));
            }
        }
        Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        call.existingCardsThatFit(candidates).forEach(card -> visit(call, card, quotas, outcome));
        return outcome;
    }

    private static void visit(Call call, Card found, Map<BoardId, Integer> quotas, Outcome outcome) {
        Card card = Dependencies.settle(call, found);
        Optional<Card> failed = Expiry.failIfOverdue(call, card);
        if (failed.isPresent()) {
            outcome.blocked.add(failed.get());
            return;
        }
        Optional<Card> reclaimed = Expiry.dropLapsedClaim(call, card);
        reclaimed.ifPresent(outcome.reclaimed::add);
        card = reclaimed.orElse(card);
        Optional<Card> exhausted = Expiry.blockIfOutOfRetries(call, card);
        if (exhausted.isPresent()) {
            outcome.blocked.add(exhausted.get());
            return;
        }
        if (Readiness.awaitsOrchestrator(card) && quotas.merge(card.board(), -1, Integer::sum) >= 0) {
            card = markForOrchestrator(call, card);
            outcome.orchestrated.add(card);
        }
        if (card.status() != found.status()) {
            outcome.promoted.add(card);
        }
    }

    private static Card markForOrchestrator(Call call, Card card) {
        String detail = "Waiting for an orchestrator to specify or decompose this card.";
        return CardWrite.of(call, card)
                .add(new WorkerProtocolSet(new WorkerProtocol(WorkerProtocol.State.IDLE, call.now(), detail)))
                .log(WorkerLog.Level.INFO, detail, null, null)
                .commit();
    }
}
