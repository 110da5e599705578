package dev.workboard.command.runner;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.table.RunnerRunTable;

/** Notes that the server has a run's work. */
public record NoteHandIn(String runId) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        call.runnerRuns().update(runId, progress -> new RunnerRunTable.Progress(progress.counted(), true));
        return true;
    }
}
