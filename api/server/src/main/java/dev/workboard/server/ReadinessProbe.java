package dev.workboard.server;

import dev.workboard.domain.Unavailable;
import dev.workboard.log.EventLog;
import dev.workboard.projection.Views;

/** Decides what {@code /readyz} answers. */
final class ReadinessProbe {
    private final EventLog log;
    private final Views views;
    private volatile boolean serving;

    ReadinessProbe(EventLog log, Views views) {
        this.log = log;
        this.views = views;
    }

    void serving(boolean now) {
        serving = now;
    }

    /** Throws the reason why the server cannot give current answers, if there is one. */
    void require() {
        log.latest().join(); // fails while PostgreSQL is away
        if (!log.readSql(log.database()::takesWrites)) {
            throw new Unavailable("The database is read-only, as a standby is. Name its primary in the URL.", null);
        }
        Unavailable stuck = views.failure();
        if (stuck != null || !serving) {
            throw stuck != null ? stuck : new Unavailable("The server is building its views, or shutting down.", null);
        }
    }
}
