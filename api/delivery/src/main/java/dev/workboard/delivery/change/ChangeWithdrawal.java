package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.cluster.Topic;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCards;
import dev.workboard.query.gate.ListChanges;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;

/** Takes the changes that hold a secret away from the gate, and gives them back to their workers. */
final class ChangeWithdrawal {
    private static final int MOST_IN_A_STATE = 1000;

    /** In the order in which a change passes through them, so that one which moves on meanwhile is not missed. */
    private static final List<CardChange.State> AT_THE_GATE =
            List.of(CardChange.State.CHECKING, CardChange.State.IN_REVIEW, CardChange.State.LANDING);

    private final Repositories repositories;
    private final Queries queries;
    private final Writer writer;
    private final Topic<String, Boolean> withdraw;

    ChangeWithdrawal(Repositories repositories, Queries queries, Writer writer, Cluster cluster, Scheduler scheduler) {
        this.repositories = repositories;
        this.queries = queries;
        this.writer = writer;
        withdraw = cluster.topic(
                "withdraw-changes",
                String.class,
                Boolean.class,
                text -> CompletableFuture.supplyAsync(
                        () -> cluster.leads() && searchWhilePaused(new LeakedText(text)), scheduler));
    }

    /** The leader does it, since only the leader lands changes. Nothing lands until it has looked at all that wait. */
    void sendBackAllHolding(LeakedText secret) {
        withdraw.askAll(secret.text()).join();
    }

    private boolean searchWhilePaused(LeakedText secret) {
        try (Closeable paused = repositories.pushes().pause()) {
            for (CardChange.State state : AT_THE_GATE) {
                queries.ask(new ListChanges(state, null, MOST_IN_A_STATE))
                        .join()
                        .forEach(card -> sendBackIfHolding(card, secret));
            }
            return true;
        } catch (IOException e) {
            throw new Unavailable("The waiting changes were not searched: " + Repositories.describe(e), e);
        }
    }

    private void sendBackIfHolding(Card card, LeakedText secret) {
        CardChange change = requireNonNull(card.change());
        GateEvent.ChangeCommitted committed = change.committed();
        try {
            if (committed != null
                    && change.repository() != null
                    && new CommitSearch(secret)
                            .isInChange(repositories, repositories.open(change.repository()), committed)) {
                sendBack(card.id(), committed.commit());
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(ChangeWithdrawal.class)
                    .debug("The change of {} is left to the whole search, which reports such a fault", card.id(), e);
        }
    }

    /** Sends a card's change back if it waits at the gate with this commit. It tries again if the change has just moved on to another state. */
    void sendBack(CardId id, String commit) {
        for (int tries = 0; tries < AT_THE_GATE.size(); tries++) {
            Card card = queries.ask(new ReadCards(Set.of(id))).join().get(id);
            CardChange waiting = card == null || !card.atGate() ? null : card.change();
            if (card == null
                    || waiting == null
                    || !waiting.underWay()
                    || !commit.equals(waiting.commit())
                    || waiting.beingPushed()) {
                return;
            }
            writer.send(
                            new ReturnChange(
                                    ChangeRound.of(card),
                                    waiting.state(),
                                    CardChange.ReturnCause.LOST,
                                    "The change was redacted, because it held a secret or other text that must not be stored. Make sure that no such text is left in it."),
                            Repositories.ACTOR)
                    .join();
        }
    }
}
