package dev.workboard.api.dispatch;

import dev.workboard.api.Workboard;
import dev.workboard.api.runtime.WorkerRuntime;
import dev.workboard.command.dispatch.EndRun;
import dev.workboard.command.dispatch.RestoreWorkspace;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.log.Write;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Watches the runs that this server started: aborts those that must end, and records how each one did. */
@SuppressWarnings("FutureReturnValueIgnored") // each chain ends in Supervised.finished
final class Supervisor {
    static final Actor ACTOR = Actor.system("supervisor");

    private final Workboard workboard;
    private final Workspaces workspaces;

    /** The thread that launches, so that a workspace is never tidied while it is being prepared. */
    private final Executor launching;

    private final Set<Supervised> runs = ConcurrentHashMap.newKeySet();

    Supervisor(Workboard workboard, Workspaces workspaces, Executor launching) {
        this.workboard = workboard;
        this.workspaces = workspaces;
        this.launching = launching;
    }

    Supervised expect(RunClaim claim) {
        Supervised run = new Supervised(claim, workboard.log().committed());
        runs.add(run);
        return run;
    }

    void watch(Supervised watched, WorkerRuntime.Run run) {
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
                                        ending.failure())),
                        launching);
    }

    /** Runs on the launching thread. If the log cannot be written, it tries again each second. */
    void finish(Supervised run, EndRun end) {
        try {
            workboard.writer().send(end, ACTOR).join();
            if (runsOf(run.claim.cardId()).size() == 1) {
                tidy(run.claim.cardId());
            }
            run.worker().ifPresent(WorkerRuntime.Run::recorded);
            runs.remove(run);
            run.finished.complete(null);
        } catch (CompletionException unavailable) {
            CompletableFuture.runAsync(
                    () -> finish(run, end), CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, launching));
        }
    }

    void tidy(CardId card) {
        workspaces
                .tidy(card)
                .ifPresent(worktree -> workboard
                        .writer()
                        .send(new RestoreWorkspace(card, worktree), ACTOR)
                        .join());
    }

    void saw(List<Write> writes) {
        Map<String, List<Supervised>> byStream = runs.stream()
                .collect(Collectors.groupingBy(
                        run -> Card.STREAM.stream(run.claim.cardId().value())));
        for (Write write : writes) {
            byStream.getOrDefault(write.stream(), List.of()).forEach(run -> run.saw(write));
        }
    }

    void checkLimits() {
        if (!runs.isEmpty()) {
            List<Supervised> known = List.copyOf(runs);
            workboard
                    .queries()
                    .ask(views -> {
                        known.forEach(run ->
                                run.check(views.findCard(run.claim.cardId()).orElse(null), views.now()));
                        return known;
                    })
                    .join();
        }
    }

    boolean watches(RunClaim claim) {
        return runs.stream().anyMatch(run -> run.claim.equals(claim));
    }

    /** Leaves the runs that can do without this server to another. */
    void handOver() {
        for (Supervised run : List.copyOf(runs)) {
            if (run.worker().filter(WorkerRuntime.Run::outlivesServer).isPresent()) {
                runs.remove(run);
                run.finished.complete(null);
            }
        }
    }

    boolean hasWorker(CardId card) {
        return !runsOf(card).isEmpty();
    }

    /** What runs that nobody saw end have left. To be called on the launching thread. */
    void tidyAll() {
        workspaces.cardsWithFolders().stream().filter(card -> !hasWorker(card)).forEach(this::tidy);
    }

    private List<Supervised> runsOf(CardId card) {
        return runs.stream().filter(run -> run.claim.cardId().equals(card)).toList();
    }

    /** Completes when the card has no worker left. */
    CompletableFuture<Void> abort(CardId card, WorkerRuntime.Ending why) {
        return abort(runsOf(card), why);
    }

    int count() {
        return runs.size();
    }

    /** Spares the runs that can do without this server. */
    CompletableFuture<Void> abortAll(WorkerRuntime.Ending why) {
        return abort(
                runs.stream()
                        .filter(run -> run.worker()
                                .filter(WorkerRuntime.Run::outlivesServer)
                                .isEmpty())
                        .toList(),
                why);
    }

    private static CompletableFuture<Void> abort(List<Supervised> some, WorkerRuntime.Ending why) {
        some.forEach(run -> run.abort(why));
        return CompletableFuture.allOf(some.stream().map(run -> run.finished).toArray(CompletableFuture<?>[]::new));
    }
}
