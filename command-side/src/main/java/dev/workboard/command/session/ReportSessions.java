package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import java.util.List;

/** Merges reports into the registry, all or none, and lets the linked cards follow at once. */
public record ReportSessions(List<SessionFacts> reports) implements Command<Integer> {
    @Override
    public Integer run(Call call) {
        reports.forEach(report -> SessionFollower.follow(call, report.store(call)));
        return reports.size();
    }
}
