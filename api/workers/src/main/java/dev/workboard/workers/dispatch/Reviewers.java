package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.ClaimToReview;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.ListAwaitingReviewer;
import java.util.List;

/** Starts each board's reviewer for the changes that await review. It runs on the dispatch thread. */
final class Reviewers {
    private static final Requester REQUESTER = new Requester(AutoDispatch.ACTOR, WorkspaceAccess.within(List.of()));

    private final Queries queries;
    private final Writer writer;
    private final Cluster cluster;
    private final Launcher launcher;
    private final DispatchQueue thread;
    private final LaunchOptions.Factory options;
    private volatile boolean hasWaitingCards;

    Reviewers(
            Queries queries,
            Writer writer,
            Cluster cluster,
            Launcher launcher,
            LaunchOptions.Factory options,
            DispatchQueue thread) {
        this.thread = thread;
        this.queries = queries;
        this.writer = writer;
        this.cluster = cluster;
        this.launcher = launcher;
        this.options = options;
    }

    /** Whether a change awaited its reviewer at the last look. */
    boolean hasWaitingCards() {
        return hasWaitingCards;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a launch that fails says why on its card
    void start() {
        if (thread.isClosing()) {
            return;
        }
        LaunchOptions current = options.of(REQUESTER);
        List<CardId> awaiting = queries.ask(new ListAwaitingReviewer()).join();
        hasWaitingCards = !awaiting.isEmpty();
        for (CardId id : awaiting) {
            writer.send(new ClaimToReview(id, current.admission()::holdsOfReviewer, cluster.node()), current.actor())
                    .join()
                    .ifPresent(claimed -> launcher.launch(claimed, current));
        }
    }
}
