package dev.workboard.workers.dispatch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.domain.card.CardId;
import dev.workboard.domain.session.Session;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.cluster.Topic;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.util.concurrent.CompletableFuture;

/** Finds and stops a card's workers, on whichever nodes they run. */
final class ClusterWorkers {
    private final Topic<CardId, Boolean> alive;
    private final Topic<CardId, Boolean> stop;

    ClusterWorkers(Cluster cluster, Supervisor supervisor) {
        alive = cluster.topic(
                "alive", CardId.class, Boolean.class, card -> completedFuture(supervisor.hasWorker(card)));
        stop = cluster.topic(
                "stop",
                CardId.class,
                Boolean.class,
                card -> supervisor
                        .abort(card, new WorkerRuntime.Ending(Session.Run.ABORTED, "Stopped by an operator."))
                        .thenApply(gone -> true));
    }

    CompletableFuture<Boolean> anyFor(CardId card) {
        return alive.askAll(card).thenApply(answers -> answers.contains(true));
    }

    /** Aborts the card's workers on all nodes, and completes when they are gone. */
    CompletableFuture<?> stop(CardId card) {
        return stop.askAll(card);
    }
}
