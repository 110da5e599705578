package dev.workboard.command.runner;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.Budgets;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.RunnerId;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.card.WorktreeEvent;
import dev.workboard.table.RunnerRunTable;
import java.util.Optional;

/** Gives a claimed card's run to a runner. It answers with what the run may spend, if a budget limits it. */
public record PlaceRun(RunnerRunTable.Row row, RunnerId runner) implements Command<Optional<Long>> {
    @Override
    public Optional<Long> run(Call call) {
        RunnerRunTable.Run run = row.run();
        call.runnerRuns().put(row);
        CardWrite write = CardWrite.of(call, call.card(run.card()));
        if (run.code() != null && !run.reviews()) {
            write.add(new WorktreeEvent.WorktreeLent(runner));
        }
        Card card = write.log(
                        WorkerLog.Level.INFO,
                        "Gave the run to the runner " + run.runner() + " (" + run.instance() + ").",
                        run.sessionKey(),
                        run.id())
                .commit();
        return Optional.ofNullable(Budgets.left(call, card));
    }
}
