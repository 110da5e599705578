package dev.workboard.workers.dispatch;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.card.Attempt;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.cluster.Topic;
import dev.workboard.node.config.DataFolder;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCards;
import dev.workboard.workers.isolation.SessionFolders;
import dev.workboard.workers.runtime.RunOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.messaging.annotation.SourceId;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Reads the kept output of a card's workers, from whichever nodes they ran on, and deletes it when the card is deleted.
 */
public final class WorkerOutput {
    private record OfNode(List<RunOutput.Kept> runs) {}

    private final DataFolder folder;
    private final Queries queries;
    private final Topic<CardId, OfNode> read;
    private final Topic<CardId, Boolean> delete;
    private final Topic<String, Integer> mask;

    public WorkerOutput(DataFolder folder, Queries queries, Cluster cluster, Scheduler scheduler) {
        this.folder = folder;
        this.queries = queries;
        read = cluster.topic(
                "output",
                CardId.class,
                OfNode.class,
                card -> CompletableFuture.completedFuture(new OfNode(new RunOutput(folder, card).read())));
        mask = cluster.topic(
                "mask-output",
                String.class,
                Integer.class,
                secret -> CompletableFuture.supplyAsync(() -> maskHere(new LeakedText(secret)), scheduler));
        delete = cluster.topic("delete-output", CardId.class, Boolean.class, card -> {
            deleteHere(card);
            return CompletableFuture.completedFuture(true);
        });
    }

    /** Collects the output of the card's latest runs from all nodes, oldest first. */
    public CompletableFuture<List<RunOutput.Kept>> of(Card card) {
        List<@Nullable String> order = card.records().attempts().stream()
                .<@Nullable String>map(Attempt::runId)
                .toList();
        return read.askAll(card.id())
                .thenApply(nodes -> nodes.size() == 1
                        ? nodes.get(0).runs
                        : nodes.stream()
                                .flatMap(node -> node.runs.stream())
                                .sorted(Comparator.comparingInt(run -> order.indexOf(run.runId())))
                                .toList());
    }

    /** Masks a secret in the output on every node that runs, and completes with the number of runs that held it. */
    public CompletableFuture<Integer> mask(LeakedText secret) {
        return mask.askAll(secret.text())
                .thenApply(nodes -> nodes.stream().mapToInt(Integer::intValue).sum());
    }

    @EventHandler
    void on(CardDeleted event, @SourceId String stream) {
        delete.askAll(new CardId(Card.STREAM.idOf(stream))).join();
    }

    /** Deletes this node's output of the cards that the other nodes deleted while it was away. */
    public void deleteThatOfDeletedCards() {
        for (CardId card : RunOutput.cardsIn(folder)) {
            if (queries.ask(new ReadCards(Set.of(card))).join().isEmpty()) {
                deleteHere(card);
            }
        }
    }

    private int maskHere(LeakedText secret) {
        try {
            new SessionFolders(folder).erase(secret);
        } catch (IOException e) {
            throw new Unavailable("The agents' sessions could not be searched: " + DataFolder.why(e) + ".", e);
        }
        return RunOutput.mask(folder, secret);
    }

    private void deleteHere(CardId card) {
        new RunOutput(folder, card).delete();
        try {
            new SessionFolders(folder).delete(card);
        } catch (IOException e) {
            LoggerFactory.getLogger(WorkerOutput.class)
                    .warn("The sessions of the card {} were not deleted: {}", card, DataFolder.why(e));
        }
    }
}
