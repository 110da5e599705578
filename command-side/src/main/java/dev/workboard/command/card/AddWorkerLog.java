package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.WorkerLog;
import org.jspecify.annotations.Nullable;

/** Adds a line to the card's worker log. */
public record AddWorkerLog(
        Target target,
        WorkerLog.Level level,
        String message,
        @Nullable String sessionKey,
        @Nullable String runId) implements Command<Card> {
    @Override
    public Card run(Call call) {
        return target.open(call).log(level, message, sessionKey, runId).commit();
    }
}
