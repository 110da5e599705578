package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.session.Session;
import java.util.List;

/** Merges what the linked Gateway says into the registry. A draft or incognito session is registered only if a card names it. */
public record SyncSessions(List<SessionFacts> reports) implements Command<Integer> {
    @Override
    public Integer run(Call call) {
        List<SessionFacts> kept = reports.stream()
                .filter(report -> !report.hides()
                        || call.sessions().find(report.key()).isPresent()
                        || !SessionFollower.cardsOf(call, report.key()).isEmpty())
                .map(report ->
                        report.hides() ? report.withoutText() : isDock(call, report) ? report.keepingKind() : report)
                .toList();
        kept.forEach(report -> call.sessions().markLinked(report.key()));
        return new ReportSessions(kept).run(call);
    }

    private static boolean isDock(Call call, SessionFacts report) {
        return call.sessions()
                .find(report.key())
                .filter(session -> session.kind() == Session.Kind.DOCK)
                .isPresent();
    }
}
