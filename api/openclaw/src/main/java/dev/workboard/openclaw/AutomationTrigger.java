package dev.workboard.openclaw;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.command.Writer;
import dev.workboard.command.session.FindAutomations;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.session.Session;
import dev.workboard.log.EventLog;
import dev.workboard.table.SideTables;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a board's automation job when a run of one of its cards ends: at once, and then at most once a minute. */
final class AutomationTrigger implements LinkTask {
    private static final Logger LOG = LoggerFactory.getLogger(AutomationTrigger.class);
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(60);

    private final InstantSource clock;
    private final EventLog log;
    private final Writer writer;
    private final long since;

    /** When each session's latest run ended, so that another update of the session does not count as a second end. */
    private final Cache<String, Long> ends =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

    /** The job of each board that is still to be triggered. */
    private final Map<BoardId, String> pendingJobs = new HashMap<>();

    private final Map<BoardId, Long> triggeredAt = new HashMap<>();
    private long revision;

    AutomationTrigger(InstantSource clock, EventLog log, Writer writer) {
        this.clock = clock;
        this.log = log;
        this.writer = writer;
        since = clock.millis();
        revision = SideTables.read(log, tables -> tables.sessions().revision());
    }

    @Override
    public void connected(GatewayConnection gateway) {}

    @Override
    public void tick(GatewayConnection gateway) {
        long latest = SideTables.read(log, tables -> tables.sessions().revision());
        if (latest != revision) {
            List<String> ended = SideTables.read(
                            log, tables -> tables.sessions().changedSince(revision))
                    .stream()
                    .filter(this::justEnded)
                    .map(Session::key)
                    .toList();
            if (!ended.isEmpty()) {
                pendingJobs.putAll(writer.send(new FindAutomations(ended), SessionFeed.ACTOR)
                        .join());
            }
            revision = latest;
        }
        long now = clock.millis();
        triggeredAt.values().removeIf(at -> Math.abs(now - at) >= MIN_INTERVAL.toMillis());
        for (BoardId board : List.copyOf(pendingJobs.keySet())) {
            if (triggeredAt.putIfAbsent(board, now) == null) {
                run(gateway, board, requireNonNull(pendingJobs.remove(board)));
            }
        }
    }

    /**
     * Notes the end of the session's run, and returns whether it is a new one. An automation's own sessions do not
     * count, or it would trigger itself.
     */
    private boolean justEnded(Session session) {
        return session.run().ended()
                && session.kind() != Session.Kind.AUTOMATION
                && session.runChangedAt() >= since
                && !Objects.equals(ends.asMap().put(session.key(), session.runChangedAt()), session.runChangedAt());
    }

    private static void run(GatewayConnection gateway, BoardId board, String job) {
        try {
            gateway.call("cron.run", Map.of("id", job, "mode", "if-enabled"));
        } catch (GatewayRefusal e) {
            LOG.warn("The Gateway did not run the automation of the board {}: {}", board, e.getMessage());
        }
    }
}
