package dev.workboard.query.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.log.Entry;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Optional;

/** The bytes that an event put, granted or rejected. */
public record WidgetSource(String sessionKey, long position) implements Query<WidgetSource.Source> {
    public record Source(String sha256, String html) {}

    @Override
    public Source run(Lookup views) {
        return views.log().read(log -> {
            DomainEvent event = log.at(position)
                    .filter(entry -> entry.envelope().stream().equals(Dashboard.STREAM.stream(sessionKey)))
                    .map(Entry::event)
                    .orElse(null);
            String sha256 = event instanceof DashboardEvent.WidgetPut put
                    ? put.widget().content().sha256()
                    : event instanceof DashboardEvent.Decision decision ? decision.sha256() : null;
            return Optional.ofNullable(sha256)
                    .flatMap(log::blob)
                    .map(html -> new Source(Sha256.hex(html), new String(html, UTF_8)))
                    .orElseThrow(
                            () -> new Refusal(
                                    Refusal.Reason.CONTENT_GONE,
                                    "Position " + position
                                            + " holds no page of this dashboard: it is not a put or a decision on one, or the page was redacted."));
        });
    }
}
