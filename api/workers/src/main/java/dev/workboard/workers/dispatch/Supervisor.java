package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.EndRun;
import dev.workboard.command.dispatch.Interruption;
import dev.workboard.command.dispatch.NoteOnRun;
import dev.workboard.command.dispatch.RestoreWorkspace;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.dispatch.SettleRun;
import dev.workboard.domain.Actor;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.RunEvent.RunStopped;
import dev.workboard.domain.card.WorkEvent.CardClaimed;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import dev.workboard.domain.card.WorkEvent.CardReclaimed;
import dev.workboard.domain.card.WorkEvent.ClaimLapsed;
import dev.workboard.log.EventLog;
import dev.workboard.node.reaction.Reaction;
import dev.workboard.node.wire.Failure;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCards;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.messaging.annotation.MetaDataValue;
import org.axonframework.messaging.annotation.SourceId;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches the runs that this server started: aborts those that must end, and records how each one did. */
@SuppressWarnings("FutureReturnValueIgnored") // each chain ends in SupervisedRun.finished
public final class Supervisor {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
    static final Actor ACTOR = Actor.system("supervisor");

    private final InstantSource clock;
    private final EventLog log;
    private final Queries queries;
    private final Writer writer;
    private final Workspaces workspaces;

    /** The thread that launches, so that a workspace is never tidied while it is being prepared. */
    private final Executor launching;

    private final Set<SupervisedRun> runs = ConcurrentHashMap.newKeySet();
    private volatile Runnable afterRun = () -> {};

    Supervisor(
            InstantSource clock,
            EventLog log,
            Queries queries,
            Writer writer,
            Workspaces workspaces,
            Executor launching) {
        this.clock = clock;
        this.log = log;
        this.queries = queries;
        this.writer = writer;
        this.workspaces = workspaces;
        this.launching = launching;
    }

    /** Starts to supervise a run before its worker exists, so that an abort during the launch is not missed. */
    SupervisedRun register(RunClaim claim, SettleRun.Worker worker) {
        SupervisedRun run = new SupervisedRun(claim, worker, log.committed());
        runs.add(run);
        return run;
    }

    void watch(SupervisedRun watched, WorkerRuntime.Run run) {
        watched.attach(run);
        run.ending()
                .thenAcceptAsync(
                        ending -> finish(
                                watched,
                                new EndRun(
                                        watched.claim,
                                        run.accepted().sessionKey(),
                                        run.accepted().runId(),
                                        ending.outcome(),
                                        ending.failure()),
                                ending.interruption()),
                        launching);
    }

    /**
     * Records a run's end, tidies its workspace and forgets it. It runs on the launching thread, and tries again each
     * second while the log cannot be written.
     */
    void finish(SupervisedRun run, EndRun end, @Nullable Interruption interruption) {
        try {
            writer.send(new SettleRun(end, run.facts, interruption), ACTOR).join();
            if (runsOf(run.claim.cardId()).size() == 1) {
                tidy(run.claim.cardId());
            }
            run.worker().ifPresent(WorkerRuntime.Run::recorded);
            runs.remove(run);
            run.finished.complete(null);
            afterRun.run();
        } catch (CompletionException e) {
            Failure failure = Failure.of(e);
            if (failure.retryable() == null) {
                LOG.error(
                        "The end of a run on the card {} could not be recorded: {}",
                        run.claim.cardId(),
                        failure.message());
                runs.remove(run);
                run.finished.complete(null);
            } else {
                CompletableFuture.runAsync(
                        () -> finish(run, end, interruption),
                        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, launching));
            }
        }
    }

    void tidy(CardId card) {
        workspaces
                .tidy(card)
                .ifPresent(worktree ->
                        writer.send(new RestoreWorkspace(card, worktree), ACTOR).join());
    }

    @EventHandler
    void on(RunStopped event, @SourceId String stream, @MetaDataValue(Reaction.POSITION) Long position) {
        cardTakenAway(stream, position);
    }

    @EventHandler
    void on(RunEvent.RunInterrupted event, @SourceId String stream, @MetaDataValue(Reaction.POSITION) Long position) {
        cardTakenAway(stream, position);
    }

    @EventHandler
    void on(CardReclaimed event, @SourceId String stream, @MetaDataValue(Reaction.POSITION) Long position) {
        cardTakenAway(stream, position);
    }

    @EventHandler
    void on(CardDeleted event, @SourceId String stream, @MetaDataValue(Reaction.POSITION) Long position) {
        cardTakenAway(stream, position);
    }

    @EventHandler
    void on(ClaimLapsed event, @SourceId String stream, @MetaDataValue(Reaction.POSITION) Long position) {
        cardTakenAway(stream, position);
    }

    @EventHandler
    void on(CardClaimed event, @SourceId String stream, @MetaDataValue(Reaction.POSITION) Long position) {
        cardTakenAway(stream, position);
    }

    /**
     * Aborts the worker only if the failure took the card from it. One that blocks its own card may exit in its own
     * time, as may one that completes or releases it.
     */
    @EventHandler
    void on(CardFailed event, @SourceId String stream, @MetaDataValue(Reaction.POSITION) Long position) {
        if (event.cause().takesCardFromWorker()) {
            cardTakenAway(stream, position);
        }
    }

    private void cardTakenAway(String stream, long position) {
        runsOf(new CardId(Card.STREAM.idOf(stream))).forEach(run -> run.lostCardAt(position));
    }

    /** Renews the claims of engines that show life, and aborts the runs that are past a limit of their cards. */
    void checkLimits() {
        List<SupervisedRun> known = List.copyOf(runs);
        if (!known.isEmpty()) {
            long now = clock.millis();
            Map<CardId, Card> cards = queries.ask(new ReadCards(
                            known.stream().map(run -> run.claim.cardId()).collect(Collectors.toSet())))
                    .join();
            for (SupervisedRun run : known) {
                Card card = cards.get(run.claim.cardId());
                if (run.earnsRenewal(card, now)) {
                    writer.send(NoteOnRun.alive(run.claim, now), ACTOR);
                }
                run.check(card, now);
            }
        }
    }

    boolean watches(RunClaim claim) {
        return runs.stream().anyMatch(run -> run.claim.equals(claim));
    }

    /** Stops watching the runs that go on without this server, so that the new leader can resume them. */
    void handOver() {
        for (SupervisedRun run : List.copyOf(runs)) {
            if (run.worker().filter(WorkerRuntime.Run::outlivesServer).isPresent()) {
                runs.remove(run);
                run.finished.complete(null);
            }
        }
    }

    /** Sets what is called when a worker has gone and its end is recorded. */
    public void afterEachRun(Runnable listener) {
        afterRun = listener;
    }

    Set<CardId> cardsOn(BoardId board) {
        return runs.stream()
                .filter(run -> run.facts.board().equals(board))
                .map(run -> run.claim.cardId())
                .collect(Collectors.toSet());
    }

    public boolean hasWorker(CardId card) {
        return !runsOf(card).isEmpty();
    }

    /** Tidies the folders of runs whose end no server saw. It must be called on the launching thread. */
    void tidyAll() {
        workspaces.cardsWithFolders().stream().filter(card -> !hasWorker(card)).forEach(this::tidy);
    }

    private List<SupervisedRun> runsOf(CardId card) {
        return runs.stream().filter(run -> run.claim.cardId().equals(card)).toList();
    }

    /** Aborts the card's runs on this node, and completes when their ends are recorded. */
    CompletableFuture<Void> abort(CardId card, WorkerRuntime.Ending why) {
        return abort(runsOf(card), why);
    }

    int count() {
        return runs.size();
    }

    /** Aborts all runs but those that go on without this server, and completes when their ends are recorded. */
    CompletableFuture<Void> abortAll(WorkerRuntime.Ending why) {
        return abort(
                runs.stream()
                        .filter(run -> run.worker()
                                .filter(WorkerRuntime.Run::outlivesServer)
                                .isEmpty())
                        .toList(),
                why);
    }

    private static CompletableFuture<Void> abort(List<SupervisedRun> some, WorkerRuntime.Ending why) {
        some.forEach(run -> run.abort(why));
        return CompletableFuture.allOf(some.stream().map(run -> run.finished).toArray(CompletableFuture<?>[]::new));
    }
}
