package dev.workboard.protocol.socket;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.reaction.Reaction;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.messaging.annotation.MetaDataValue;
import org.axonframework.messaging.annotation.SourceId;
import org.jspecify.annotations.Nullable;

/** Announces each write that has changed a dashboard, with the revision that it gave the dashboard. */
public final class DashboardEvents {
    private static final long CACHE_BYTES = 4L << 20;

    private record BoardChangedPayload(
            String sessionKey, long revision, @Nullable String widget) {}

    /** A dashboard as of its first {@code events} events. Keeping it spares folding the whole stream for each write. */
    private static final class Folded {
        @Nullable
        Dashboard dashboard;

        long events;
    }

    private final EventLog log;
    private final Broadcaster broadcaster;
    private final Cache<String, Folded> streams = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .<String, Folded>weigher((stream, folded) -> Footprint.weight(Footprint.of(folded.dashboard)))
            .executor(Runnable::run)
            .build();

    public DashboardEvents(EventLog log, Broadcaster broadcaster) {
        this.log = log;
        this.broadcaster = broadcaster;
    }

    @EventHandler
    void on(DashboardEvent event, @SourceId String stream, @MetaDataValue(Reaction.POSITION) Long position) {
        Folded folded = streams.get(stream, absent -> new Folded());
        log.read(tables -> {
            tables.eachWrite(stream, folded.events, position, write -> {
                folded.dashboard = Dashboard.STREAM.apply(stream, folded.dashboard, write.events(), write.at());
                folded.events += write.events().size();
                if (write.position() == position
                        && Dashboard.revises(write.events().get(0))) {
                    announce(Dashboard.orEmpty(Dashboard.STREAM.idOf(stream), folded.dashboard), event);
                }
            });
            return folded;
        });
        streams.put(stream, folded); // which weighs it again
    }

    private void announce(Dashboard dashboard, DashboardEvent lastOfWrite) {
        String widget = lastOfWrite instanceof DashboardEvent.WidgetPut put
                ? put.widget().id()
                : null;
        broadcaster.announceHere(
                Broadcaster.BOARD_CHANGED,
                new BoardChangedPayload(dashboard.sessionKey(), dashboard.revision(), widget));
    }
}
