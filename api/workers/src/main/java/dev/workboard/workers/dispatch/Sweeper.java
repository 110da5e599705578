package dev.workboard.workers.dispatch;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.EndOverdueWork;
import dev.workboard.command.dispatch.SettleCards;
import dev.workboard.command.guard.Guards;
import dev.workboard.command.request.DeleteOldRequests;
import dev.workboard.command.session.SweepSessions;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.CardId;
import dev.workboard.log.EventLog;
import dev.workboard.table.SideTables;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Does what is due because time has passed, on every board and with no dispatch. It finds the cards on a read connection
 * and sends them to the writer a few at a time, so that other writes go on between them.
 */
final class Sweeper {
    /**
     * Work is failed at the second look that finds it overdue, and the looks are this far apart. After a restart, an agent
     * that could not reach the server thus has time for a heartbeat.
     */
    private static final Duration SECOND_LOOK = Duration.ofSeconds(45);

    private static final int PER_COMMAND = 100;
    private static final Actor ACTOR = Actor.system("lifecycle");

    private final InstantSource clock;
    private final EventLog log;
    private final Writer writer;
    private Set<CardId> overdueAtLastLook = Set.of();
    private long lastLook;

    Sweeper(InstantSource clock, EventLog log, Writer writer) {
        this.clock = clock;
        this.log = log;
        this.writer = writer;
    }

    /** Returns the time at which it should be called again, unless the log grows before. */
    long sweepCards(long now) {
        send(
                read(guards -> guards.boardsThatPromote().stream()
                        .flatMap(board -> guards.cards().unsettled(now, board).stream())
                        .toList()),
                SettleCards::new);
        if (Math.abs(now - lastLook) >= SECOND_LOOK.toMillis()) {
            List<CardId> overdue = read(guards -> guards.cards().overdue(now, null));
            send(overdue.stream().filter(overdueAtLastLook::contains).toList(), EndOverdueWork::new);
            overdueAtLastLook = Set.copyOf(overdue);
            lastLook = now;
        }
        return Math.min(
                lastLook + SECOND_LOOK.toMillis(), read(guards -> guards.cards().nextDue(now)));
    }

    /** It is called each minute. */
    void sweepSideTables() {
        send(read(guards -> guards.cards().followedSessions()), SweepSessions::new);
        while (SideTables.read(log, tables -> tables.requests().anyExpired(clock.millis()))) {
            writer.send(new DeleteOldRequests(), ACTOR).join();
        }
    }

    private <T> T read(Function<Guards, T> query) {
        return log.readSql(sql -> query.apply(new Guards(sql)));
    }

    private <T> void send(List<T> items, Function<List<T>, Command<?>> command) {
        for (int start = 0; start < items.size(); start += PER_COMMAND) {
            writer.send(command.apply(items.subList(start, Math.min(items.size(), start + PER_COMMAND))), ACTOR)
                    .join();
        }
    }
}
