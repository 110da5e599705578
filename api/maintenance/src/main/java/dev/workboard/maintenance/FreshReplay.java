package dev.workboard.maintenance;

import dev.workboard.command.guard.Guards;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.log.EventLog;
import dev.workboard.log.Write;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.projection.BatchListener;
import dev.workboard.projection.Progress;
import dev.workboard.projection.Replay;
import dev.workboard.projection.StateTable;
import dev.workboard.sql.Sql;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * Replays the log from its start into a views file. Verification compares the derived tables with the result, and a
 * rebuild replaces them with it.
 */
final class FreshReplay implements AutoCloseable {
    final Map<String, AccessKey> keys = new TreeMap<>();

    final BlobCheck blobs = new BlobCheck();

    private final Replay replay;
    private long lastNotification;

    FreshReplay(Path viewsFile, EventLog log, ProgressMeter meter) {
        replay = new Replay(viewsFile, log, new BatchListener() {
            @Override
            public void saw(Write write) {
                note(write);
            }

            @Override
            public void projected(Progress reached) {
                meter.at("Replaying", reached.position(), log.committed());
            }
        });
    }

    private void note(Write write) {
        if (AccessKey.STREAM.owns(write.stream())) {
            keys.compute(
                    AccessKey.STREAM.idOf(write.stream()),
                    (name, before) -> AccessKey.STREAM.apply(write.stream(), before, write.events(), write.at()));
        }
        long position = write.position() - write.events().size();
        for (DomainEvent event : write.events()) {
            blobs.add(++position, event);
            if (event instanceof WorkEvent.Notifying notifying) {
                lastNotification =
                        Math.max(lastNotification, notifying.notification().sequence());
            }
        }
    }

    void advanceTo(long position) {
        replay.advanceTo(position);
    }

    Sql views() {
        return replay.views();
    }

    void fill(Guards guards) {
        guards.rebuild(
                each -> StateTable.ALL.forEach(table -> table.each(views(), each)),
                id -> StateTable.CARDS.find(views(), id.value()).orElseThrow(),
                lastNotification);
    }

    @Override
    public void close() {
        replay.close();
    }
}
