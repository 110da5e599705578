package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import java.util.List;

/** Merges what the linked Gateway says into the registry. A draft or incognito session is registered only if a card names it. */
public record SyncSessions(List<SessionFacts> reports) implements Command<Integer> {
    @Override
    public Integer run(Call call) {
        List<SessionFacts> kept = reports.stream()
                .filter(report -> !report.hides()
                        || call.sessions().find(report.key()).isPresent()
                        || !Lifecycle.cardsOf(call, report.key()).isEmpty())
                .map(report -> report.hides() ? report.withoutText() : report)
                .toList();
        kept.forEach(report -> call.sessions().markLinked(report.key()));
        return new ReportSessions(kept).run(call);
    }
}
