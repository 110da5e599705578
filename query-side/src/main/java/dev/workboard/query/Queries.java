package dev.workboard.query;

import dev.workboard.domain.board.BoardId;
import dev.workboard.log.EventLog;
import dev.workboard.projection.Views;
import dev.workboard.query.card.CardLists;
import dev.workboard.query.card.Revision;
import dev.workboard.query.session.PeopleView;
import dev.workboard.query.session.SessionBoards;
import dev.workboard.query.session.SessionsRevision;
import java.time.InstantSource;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs queries, each after the views show all that was committed when it arrived. */
public final class Queries implements AutoCloseable {
    private static final int THREADS = 4;

    private final Views views;
    private final EventLog log;
    private final InstantSource clock;
    private final String epoch = UUID.randomUUID().toString();
    private final CardLists lists = new CardLists(epoch);
    private final SessionBoards sessionBoards = new SessionBoards(epoch);
    private final ExecutorService threads =
            Executors.newFixedThreadPool(THREADS, task -> new Thread(task, "workboard-query"));

    public Queries(Views views, EventLog log, InstantSource clock) {
        this.views = views;
        this.log = log;
        this.clock = clock;
    }

    /** New at each start. Revisions of different epochs cannot be compared. */
    public String epoch() {
        return epoch;
    }

    public <T> CompletableFuture<T> ask(Query<T> query) {
        return views.current().thenApplyAsync(progress -> askAsIs(query), threads);
    }

    /** Runs the query on this thread without waiting, for gauges that may lag. */
    public <T> T askAsIs(Query<T> query) {
        return views.read(sql -> query.run(new Lookup(sql, log, clock.millis())));
    }

    /** The cards of one board or of all; or, touching no table, word that nothing has changed since that revision. */
    public CompletableFuture<PreparedJson> list(@Nullable BoardId board, @Nullable Revision since) {
        return views.current()
                .thenCompose(progress -> lists.ready(board, since, progress.cardsRevision())
                        .map(CompletableFuture::completedFuture)
                        .orElseGet(() -> CompletableFuture.supplyAsync(
                                () -> askAsIs(lookup -> lists.prepare(lookup, board)), threads)));
    }

    public CompletableFuture<PreparedJson> sessions(BoardId board, PeopleView view, @Nullable SessionsRevision since) {
        return ask(lookup -> sessionBoards.read(lookup, board, view, since));
    }

    @Override
    public void close() {
        threads.shutdown();
        try {
            threads.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
