package dev.workboard.command.runner;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.table.RunnerRunTable;
import org.jspecify.annotations.Nullable;

/**
 * Forgets a run that has ended, and with it the worker's key. If the worker submitted its card and the work never
 * arrived, the change is returned, since it would else land empty.
 */
public record CloseRun(String runId, @Nullable String failure) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        RunnerRunTable.Row row = call.runnerRuns().find(runId).orElse(null);
        if (row == null) {
            return false;
        }
        call.runnerRuns().delete(runId);
        RunnerRunTable.Run run = row.run();
        Card card = call.findCard(run.card());
        if (run.code() != null
                && !run.reviews()
                && !row.progress().handedIn()
                && card != null
                && run.claim().equals(card.launchToken())
                && card.change() != null
                && card.change().commit() == null) {
            new ReturnChange(
                            ChangeRound.of(card),
                            CardChange.State.CHECKING,
                            CardChange.ReturnCause.LOST,
                            "The work never arrived from the runner " + run.runner() + ", and must be done again."
                                    + (failure == null ? "" : " " + failure))
                    .run(call);
        }
        return true;
    }
}
