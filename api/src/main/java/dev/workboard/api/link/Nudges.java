package dev.workboard.api.link;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.api.Workboard;
import dev.workboard.command.session.FindAutomations;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.session.Session;
import dev.workboard.table.SideTables;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a board's automation job when a run of one of its cards ends: at once, and then at most once a minute. */
final class Nudges implements Follower {
    private static final Logger LOG = LoggerFactory.getLogger(Nudges.class);
    private static final Duration MERGED = Duration.ofSeconds(60);

    private final Workboard workboard;
    private final long since;

    /** When each session's latest end was, so that later news of it does not count again. */
    private final Cache<String, Long> ends =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

    private final Map<BoardId, String> owed = new HashMap<>();
    private final Map<BoardId, Long> nudgedAt = new HashMap<>();
    private long revision;

    Nudges(Workboard workboard) {
        this.workboard = workboard;
        since = workboard.clock().millis();
        revision = SideTables.read(workboard.log(), tables -> tables.sessions().revision());
    }

    @Override
    public void connected(Connection gateway) {}

    @Override
    public void tick(Connection gateway) {
        long latest =
                SideTables.read(workboard.log(), tables -> tables.sessions().revision());
        if (latest != revision) {
            List<String> ended =
                    SideTables.read(workboard.log(), tables -> tables.sessions().changedSince(revision)).stream()
                            .filter(this::justEnded)
                            .map(Session::key)
                            .toList();
            if (!ended.isEmpty()) {
                owed.putAll(workboard
                        .writer()
                        .send(new FindAutomations(ended), SessionFeed.ACTOR)
                        .join());
            }
            revision = latest;
        }
        long now = workboard.clock().millis();
        nudgedAt.values().removeIf(at -> Math.abs(now - at) >= MERGED.toMillis());
        for (BoardId board : List.copyOf(owed.keySet())) {
            if (nudgedAt.putIfAbsent(board, now) == null) {
                run(gateway, board, requireNonNull(owed.remove(board)));
            }
        }
    }

    /** An automation's own sessions do not count, or it would set itself off. */
    private boolean justEnded(Session session) {
        return session.run().ended()
                && session.kind() != Session.Kind.AUTOMATION
                && session.runChangedAt() >= since
                && !Objects.equals(ends.asMap().put(session.key(), session.runChangedAt()), session.runChangedAt());
    }

    private static void run(Connection gateway, BoardId board, String job) {
        try {
            gateway.call("cron.run", Map.of("id", job, "mode", "if-enabled"));
        } catch (GatewayRefusal e) {
            LOG.warn("The Gateway did not run the automation of the board {}: {}", board, e.getMessage());
        }
    }
}
