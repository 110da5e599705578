package dev.workboard.query.bus;

import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.board.BoardId;
import dev.workboard.log.EventLog;
import dev.workboard.projection.Progress;
import dev.workboard.projection.Views;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.card.CardLists;
import dev.workboard.query.card.CardSelection;
import dev.workboard.query.card.ListCardChanges;
import dev.workboard.query.card.ListCardPage;
import dev.workboard.query.card.PrepareLargeList;
import dev.workboard.query.card.PrepareSmallList;
import dev.workboard.query.card.RecentChanges;
import dev.workboard.query.card.Revision;
import dev.workboard.query.session.PeopleView;
import dev.workboard.query.session.ReadSessionsBoard;
import dev.workboard.query.session.SessionBoards;
import dev.workboard.query.session.SessionsRevision;
import dev.workboard.sql.StorageException;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs queries, each after the views show all that was committed when it arrived. */
public final class Queries implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int BULK_WAITING = 256;

    /** Serialising this many cards takes less time than handing them to another thread. */
    private static final int FEW_CARDS = 4;

    private final Views views;
    private final EventLog log;
    private final ViewsQueryBus bus;
    private final String epoch;
    private final CardLists lists;
    private final SessionBoards sessionBoards;
    private final BoardAccess boards;
    private final ExecutorService threads;

    /** For answers with very many cards. They are made one at a time, and keep no other query waiting. */
    private final ExecutorService bulk;

    public Queries(Views views, EventLog log, InstantSource clock) {
        this.views = views;
        this.log = log;
        bus = new ViewsQueryBus(views, log, clock);
        epoch = UUID.randomUUID().toString();
        lists = new CardLists(epoch);
        sessionBoards = new SessionBoards(epoch);
        boards = BoardAccess.ALL;
        threads = Executors.newFixedThreadPool(THREADS, task -> new Thread(task, "workboard-query"));
        bulk = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(BULK_WAITING),
                task -> new Thread(task, "workboard-bulk"),
                (task, executor) -> {
                    throw new Unavailable(
                            "Too many large lists are waiting. Try again shortly, or list one board.", null);
                });
    }

    private Queries(Queries shared, BoardAccess boards) {
        this.boards = boards;
        views = shared.views;
        log = shared.log;
        bus = shared.bus;
        epoch = shared.epoch;
        lists = shared.lists;
        sessionBoards = shared.sessionBoards;
        threads = shared.threads;
        bulk = shared.bulk;
    }

    /** Returns the same queries, for a caller to whom only these boards exist. */
    public Queries limitedTo(BoardAccess access) {
        return access.equals(boards) ? this : new Queries(this, access);
    }

    /** New at each start. Revisions of different epochs cannot be compared. */
    public String epoch() {
        return epoch;
    }

    public <T> CompletableFuture<T> ask(Query<T> query) {
        return whenCurrent(progress -> run(query, threads));
    }

    /** The same, for a query that goes through all cards. */
    public <T> CompletableFuture<T> askInBulk(Query<T> query) {
        return whenCurrent(progress -> run(query, bulk));
    }

    /** A read that finds the views damaged is tried once more, when they have been rebuilt. */
    private <T> CompletableFuture<T> whenCurrent(Function<Progress, CompletableFuture<T>> read) {
        return views.current()
                .thenCompose(read)
                .exceptionallyCompose(failure -> failure.getCause() instanceof StorageException.Corrupt
                        ? views.current().thenCompose(read)
                        : CompletableFuture.failedFuture(failure));
    }

    private <T> CompletableFuture<T> run(Query<T> query, Executor executor) {
        return CompletableFuture.supplyAsync(() -> askAsIs(query), executor);
    }

    /** Runs the query on this thread without waiting, for gauges that may lag. */
    public <T> T askAsIs(Query<T> query) {
        return bus.ask(query, boards);
    }

    /** The cards of one board or of all; or, touching no table, word that nothing has changed since that revision. */
    public CompletableFuture<PreparedJson> list(@Nullable BoardId board, @Nullable Revision since) {
        return whenCurrent(progress -> {
            long revision = progress.cardsRevision();
            return lists.ready(boards, board, since, revision)
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(() -> run(new PrepareSmallList(lists, board, revision), threads)
                            .thenCompose(small -> small.map(CompletableFuture::completedFuture)
                                    .orElseGet(() -> run(new PrepareLargeList(lists, board, revision), bulk))));
        });
    }

    /** Lists some of the cards. A page without a limit may be large, and so waits its turn with other large answers. */
    public CompletableFuture<PreparedJson> page(
            @Nullable BoardId board, CardSelection selection, @Nullable String cursor, @Nullable Integer limit) {
        return whenCurrent(progress ->
                run(new ListCardPage(lists, board, selection, cursor, limit), limit == null ? bulk : threads));
    }

    /** Says what has changed since a revision. It is empty if that is of another list or another start, or too old. */
    public CompletableFuture<Optional<PreparedJson>> changes(
            @Nullable BoardId board, Revision since, CardSelection selection) {
        if (boards.isLimited()
                || !selection.equals(CardSelection.ALL)
                || !since.equals(new Revision(epoch, since.revision(), board))) {
            return changesInViews(board, since, selection);
        }
        return log.latest()
                .thenCompose(head -> log.recent()
                        .between(since.revision(), head)
                        .flatMap(writes -> RecentChanges.of(writes, since))
                        .map(recent -> CompletableFuture.supplyAsync(
                                () -> Optional.of(recent.serialise(lists)),
                                recent.size() <= FEW_CARDS ? Runnable::run : threads))
                        .orElseGet(() -> changesInViews(board, since, selection)));
    }

    private CompletableFuture<Optional<PreparedJson>> changesInViews(
            @Nullable BoardId board, Revision since, CardSelection selection) {
        return whenCurrent(progress -> {
            if (!since.equals(new Revision(epoch, since.revision(), board))
                    || since.revision() > progress.cardsRevision()) {
                return CompletableFuture.completedFuture(Optional.empty());
            }
            return since.revision() == progress.cardsRevision()
                    ? CompletableFuture.completedFuture(Optional.of(ListCardChanges.none(since)))
                    : run(new ListCardChanges(lists, since, selection), threads);
        });
    }

    public CompletableFuture<PreparedJson> sessions(BoardId board, PeopleView view, @Nullable SessionsRevision since) {
        boards.requireAll();
        return ask(new ReadSessionsBoard(sessionBoards, board, view, since));
    }

    @Override
    public void close() {
        threads.shutdown();
        bulk.shutdown();
        try {
            threads.awaitTermination(1, TimeUnit.MINUTES);
            bulk.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
