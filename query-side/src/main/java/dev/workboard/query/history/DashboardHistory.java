package dev.workboard.query.history;

import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.log.Entry;
import dev.workboard.log.EntryPage;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** A page of a dashboard's events, oldest first, also after its session is gone. */
public record DashboardHistory(String sessionKey, long afterPosition, int limit) implements Query<CardHistory.Page> {
    @Override
    public CardHistory.Page run(Lookup views) {
        return views.log().read(log -> {
            EntryPage page = log.page(Dashboard.STREAM.stream(sessionKey), afterPosition, limit + 1);
            List<Entry> entries = page.entries();
            return new CardHistory.Page(
                    entries.stream()
                            .limit(limit)
                            .map(new PublishedEvents(log)::of)
                            .toList(),
                    entries.size() > limit || page.cut());
        });
    }
}
