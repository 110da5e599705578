package dev.workboard.command.dispatch;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.session.Session;
import org.jspecify.annotations.Nullable;

/** Records a run's end on its card, and what it shows about its agent. */
public record SettleRun(EndRun end, Worker worker, @Nullable Interruption interruption) implements Command<Boolean> {
    /** Who ran, where, and since when. */
    public record Worker(String agentId, BoardId board, long startedAt, boolean hasEngine) {
        public static Worker of(Card claimed, boolean hasEngine) {
            return new Worker(
                    claimed.owner(),
                    claimed.board(),
                    requireNonNull(claimed.claim()).claimedAt(),
                    hasEngine);
        }
    }

    /** Returns whether the run still held its card. */
    @Override
    public Boolean run(Call call) {
        boolean hasPolicy = call.policy(worker.board) != null;
        if (!hasPolicy && !worker.hasEngine && !Interruption.STEERED.equals(interruption)) {
            return end.run(call);
        }
        AgentCooldowns rests = new AgentCooldowns(call, worker.agentId);
        String failure = end.failure();
        if (failure != null
                && interruption != null
                && (hasPolicy || !interruption.equals(Interruption.SERVER_STOPPED))) {
            if (interruption.cause() == RunEvent.RunInterrupted.Cause.RATE_LIMITED) {
                rests.coolDown(worker.startedAt, failure, interruption.waitMs());
            }
            return end.interrupt(call, interruption.cause(), failure);
        }
        boolean heldCard = end.run(call);
        boolean quick = call.now() - worker.startedAt < AgentCooldowns.QUICK.toMillis();
        if (failure == null || !quick) {
            rests.noteWorkingRun(worker.startedAt);
        } else if (heldCard && end.outcome() == Session.Run.FAILED) {
            rests.noteQuickFailure(worker.startedAt, end.claim().cardId(), failure);
        }
        return heldCard;
    }

    @Override
    public Class<?> commandType() {
        return EndRun.class;
    }
}
