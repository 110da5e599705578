package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.ClaimToReview;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.ListAwaitingReviewer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts each board's reviewer for the changes that await review. It runs on the launching thread. */
final class Reviewers {
    private static final Logger LOG = LoggerFactory.getLogger(Reviewers.class);

    private final Queries queries;
    private final Writer writer;
    private final Launcher launcher;

    Reviewers(Queries queries, Writer writer, Launcher launcher) {
        this.queries = queries;
        this.writer = writer;
        this.launcher = launcher;
    }

    void start(Launcher.Options options, int node) {
        for (CardId id : queries.ask(new ListAwaitingReviewer()).join()) {
            try {
                writer.send(new ClaimToReview(id, options.admission()::holdsOfReviewer, node), options.actor())
                        .join()
                        .ifPresent(claimed -> launcher.launch(claimed, options));
            } catch (Refusal onTheCard) {
                LOG.debug("The reviewer of the card {} did not start", id, onTheCard);
            }
        }
    }
}
