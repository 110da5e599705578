package dev.workboard.api.dispatch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.api.Workboard;
import dev.workboard.api.cluster.Cluster;
import dev.workboard.api.cluster.Topic;
import dev.workboard.api.runtime.RunOutput;
import dev.workboard.api.runtime.WorkerRuntime;
import dev.workboard.domain.card.Attempt;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A card's workers, on whichever nodes they run or have run. */
final class AllWorkers {
    private record Output(List<RunOutput.Kept> runs) {}

    private final Topic<CardId, Boolean> alive;
    private final Topic<CardId, Boolean> stop;
    private final Topic<CardId, Output> output;

    AllWorkers(Workboard workboard, Supervisor supervisor) {
        Cluster cluster = workboard.cluster();
        alive = cluster.topic(
                "alive", CardId.class, Boolean.class, card -> completedFuture(supervisor.hasWorker(card)));
        stop = cluster.topic(
                "stop",
                CardId.class,
                Boolean.class,
                card -> supervisor
                        .abort(card, new WorkerRuntime.Ending(Session.Run.ABORTED, "Stopped by an operator."))
                        .thenApply(gone -> true));
        output = cluster.topic(
                "output",
                CardId.class,
                Output.class,
                card -> completedFuture(new Output(new RunOutput(workboard.folder(), card).read())));
    }

    CompletableFuture<Boolean> anyFor(CardId card) {
        return alive.askAll(card).thenApply(answers -> answers.contains(true));
    }

    /** Completes when they are gone. */
    CompletableFuture<?> stop(CardId card) {
        return stop.askAll(card);
    }

    /** Oldest first. */
    CompletableFuture<List<RunOutput.Kept>> output(Card card) {
        List<@Nullable String> order = card.records().attempts().stream()
                .<@Nullable String>map(Attempt::runId)
                .toList();
        return output.askAll(card.id())
                .thenApply(nodes -> nodes.size() == 1
                        ? nodes.get(0).runs
                        : nodes.stream()
                                .flatMap(node -> node.runs.stream())
                                .sorted(Comparator.comparingInt(run -> order.indexOf(run.runId())))
                                .toList());
    }
}
