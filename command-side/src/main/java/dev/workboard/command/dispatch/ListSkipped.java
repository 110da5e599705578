package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.guard.ReadyQueue;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Hold;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first ready cards that a pass has left, and the first reason for each. It writes nothing. */
public record ListSkipped(@Nullable BoardId board, Admission admission) implements Command<List<ListSkipped.Skipped>> {
    private static final int LIMIT = 50;
    private static final Hold START_LIMIT =
            new Hold(Refusal.Reason.START_LIMIT, "The pass had reached its limit of starts. Dispatch again.");

    public record Skipped(CardId cardId, String title, Refusal.Reason reason, String message) {}

    @Override
    public List<Skipped> run(Call call) {
        List<Skipped> skipped = new ArrayList<>();
        ReadyQueue queue = call.guards().ready(call.now(), board, null, List.of(), owner -> 0);
        for (ReadyQueue.Candidate candidate = queue.poll();
                candidate != null && skipped.size() < LIMIT;
                candidate = queue.poll()) {
            Card card = call.card(candidate.id());
            if (card.status() == Status.READY) {
                Hold first = StartRules.byDispatch(call, card, admission).holds().stream()
                        .findFirst()
                        .orElse(START_LIMIT);
                skipped.add(new Skipped(card.id(), card.title(), first.reason(), first.message()));
            }
            queue.advance(candidate);
        }
        return skipped;
    }
}
