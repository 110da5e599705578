package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.AcceptLaunch;
import dev.workboard.command.dispatch.EndRun;
import dev.workboard.command.dispatch.Interruption;
import dev.workboard.command.dispatch.NoteOnRun;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.dispatch.SettleRun;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Guidance;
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
import dev.workboard.query.card.ReadCard;
import dev.workboard.query.card.ReadCards;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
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
    private final SupervisedRuns runs;
    private final WorkspaceCleaner tidier;
    private final DispatchQueue thread;

    Supervisor(
            InstantSource clock,
            EventLog log,
            Queries queries,
            Writer writer,
            SupervisedRuns runs,
            WorkspaceCleaner tidier,
            DispatchQueue thread) {
        this.clock = clock;
        this.log = log;
        this.queries = queries;
        this.writer = writer;
        this.runs = runs;
        this.tidier = tidier;
        this.thread = thread;
    }

    /** Starts to supervise a run before its worker exists, so that an abort during the launch is not missed. */
    SupervisedRun register(RunClaim claim, SettleRun.Worker worker, Runnable relaunch) {
        SupervisedRun run = new SupervisedRun(claim, worker, log.committed(), relaunch);
        runs.add(run);
        return run;
    }

    /** Records that the worker has started, and watches it until it ends. Returns the card, if that could be recorded. */
    Optional<Card> watch(SupervisedRun watched, String provisionalRunId, WorkerRuntime.Run run, Actor actor) {
        RunEvent.LaunchAccepted accepted = run.accepted();
        // The run goes on even if this cannot be recorded.
        Optional<Card> latest = writer.send(new AcceptLaunch(watched.claim.cardId(), provisionalRunId, accepted), actor)
                .exceptionally(failure -> Optional.empty())
                .join();
        watched.attach(run);
        run.ending()
                .thenCompose(ending -> unlessUnread(watched, ending))
                .thenAccept(ending -> finish(
                        watched,
                        new EndRun(
                                watched.claim,
                                accepted.sessionKey(),
                                accepted.runId(),
                                ending.outcome(),
                                ending.failure()),
                        ending.interruption()));
        return latest;
    }

    /** A worker that exits with a person's message unread has not finished: it is started again with it. */
    private CompletableFuture<WorkerRuntime.Ending> unlessUnread(SupervisedRun run, WorkerRuntime.Ending ending) {
        if (ending.failure() != null) {
            return CompletableFuture.completedFuture(ending);
        }
        return queries.ask(new ReadCard(run.claim.cardId()))
                .thenApply(card ->
                        run.claim.standsOn(card) && Guidance.of(card).unread() > 0 ? SupervisedRun.STEERED : ending)
                .exceptionally(gone -> ending);
    }

    /**
     * Records a run's end on the dispatch thread, forgets the run, and has its workspace tidied. It completes after the
     * first try, and tries again each second while the log cannot be written.
     */
    CompletableFuture<Void> finish(SupervisedRun run, EndRun end, @Nullable Interruption interruption) {
        return CompletableFuture.runAsync(() -> recordEnd(run, end, interruption), thread);
    }

    private void recordEnd(SupervisedRun run, EndRun end, @Nullable Interruption interruption) {
        try {
            boolean heldCard = writer.send(new SettleRun(end, run.facts, interruption), ACTOR)
                    .join();
            run.worker().ifPresent(WorkerRuntime.Run::recorded);
            runs.remove(run);
            // This comes before any pass, so that no other card takes the slot.
            if (heldCard && Interruption.STEERED.equals(interruption)) {
                run.relaunch.run();
            }
            tidier.tidyAfter(run);
            run.finished.complete(null);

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
                thread.after(Duration.ofSeconds(1), () -> recordEnd(run, end, interruption));
            }
        }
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
        runs.of(new CardId(Card.STREAM.idOf(stream))).forEach(run -> run.lostCardAt(position));
    }

    /** Renews the claims of launches and of engines that show life, and aborts the runs that are past a limit of their cards. */
    void checkLimits() {
        List<SupervisedRun> known = runs.all();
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

    /** Whether this node has a worker for the card, or is launching one. */
    boolean hasWorker(CardId card) {
        return runs.anyFor(card);
    }

    /** Aborts the card's runs on this node, and completes when their ends are recorded. */
    CompletableFuture<Void> abort(CardId card, WorkerRuntime.Ending why) {
        return forEach(runs.of(card), run -> abort(run, why));
    }

    /**
     * Cancels all launches, aborts all runs but those that go on without this server, and completes when their ends are
     * recorded. Which kind a run is shows only when its launch is over.
     */
    CompletableFuture<Void> abortAll(WorkerRuntime.Ending why) {
        return forEach(runs.all(), run -> {
            run.launch.cancel(why);
            return run.launch.over.thenCompose(
                    over -> run.outlivesServer() ? CompletableFuture.completedFuture(null) : abort(run, why));
        });
    }

    private static CompletableFuture<Void> abort(SupervisedRun run, WorkerRuntime.Ending why) {
        run.abort(why);
        return run.finished;
    }

    private static CompletableFuture<Void> forEach(
            List<SupervisedRun> some, Function<SupervisedRun, CompletableFuture<Void>> action) {
        return CompletableFuture.allOf(some.stream().map(action).toArray(CompletableFuture<?>[]::new));
    }
}
