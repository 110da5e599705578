package dev.workboard.testkit;

import static dev.workboard.testkit.CardCommands.titled;

import dev.workboard.command.guard.CardGuards;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.PlanEvent.CardMoved;
import dev.workboard.domain.card.RecordEvent.LinkAdded;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardClaimed;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.notification.SubscriptionEvent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * The "given" half of the fixtures for rules, views and queries. Each test gets an empty log, and writes the events of
 * its history straight into it. The clock stands still unless the test calls {@link #givenTimePasses}.
 */
public abstract class GivenEvents {
    /** The token of every claim that {@link #givenClaim} writes. */
    protected static final String TOKEN = "the-token";

    protected static final SecretHash TOKEN_HASH = SecretHash.of(TOKEN, "salt");

    @TempDir
    protected Path folder;

    protected TestStore store;

    @BeforeEach
    void openStore() {
        store = new TestStore(folder);
    }

    @AfterEach
    void closeStore() {
        if (store != null) {
            store.close();
        }
    }

    protected static StreamWrite<CardEvent> on(CardId card, CardEvent... events) {
        return new StreamWrite<>(Card.STREAM, card.value(), List.of(events));
    }

    protected static StreamWrite<BoardEvent> on(BoardId board, BoardEvent... events) {
        return new StreamWrite<>(Board.STREAM, board.value(), List.of(events));
    }

    protected static StreamWrite<DashboardEvent> onDashboard(String sessionKey, DashboardEvent... events) {
        return new StreamWrite<>(Dashboard.STREAM, sessionKey, List.of(events));
    }

    protected static StreamWrite<SubscriptionEvent> onSubscription(String id, SubscriptionEvent... events) {
        return new StreamWrite<>(Subscription.STREAM, id, List.of(events));
    }

    /** Appends the writes as one call, and returns the position at which that call ends. */
    protected final long given(StreamWrite<?>... writes) {
        store.run(call -> Arrays.stream(writes).map(write -> write.run(call)).toList());
        return store.log.committed();
    }

    /** Appends a {@code CardCreated} that puts the card at the end of its column. */
    protected final CardId givenCard(Fields fields, Status status) {
        CardId id = new CardId(UUID.randomUUID().toString());
        BoardId board = Objects.requireNonNullElse(fields.get(Field.BOARD_ID), BoardId.DEFAULT);
        store.run(call -> {
            CardGuards cards = call.guards().cards();
            return on(id, new CardCreated(cards.nextNumber(), status, cards.nextPosition(board, status), fields))
                    .run(call);
        });
        return id;
    }

    protected final CardId givenCard(String title, Status status) {
        return givenCard(titled(title), status);
    }

    /** Appends the two links that make the child wait for the parent. */
    protected final void givenDependency(CardId parent, CardId child) {
        given(
                on(parent, linkTo(child, Link.Type.CHILD, "to-" + child)),
                on(child, linkTo(parent, Link.Type.PARENT, "to-" + parent)));
    }

    protected final LinkAdded linkTo(CardId target, Link.Type type, String linkId) {
        return new LinkAdded(new Link(linkId, type, now(), target, null, null));
    }

    /** Appends a claim of the default length, and leaves the card's status as it is. */
    protected final void givenClaim(CardId card, String owner) {
        given(on(card, new CardClaimed(owner, TOKEN_HASH, Claim.DEFAULT_TTL.toMillis())));
    }

    /** Appends a running card that this owner has claimed. */
    protected final CardId givenRunningCard(Fields fields, String owner) {
        CardId card = givenCard(fields, Status.RUNNING);
        givenClaim(card, owner);
        return card;
    }

    /** Stores facts about sessions. They are rows beside the log and not events, so no card follows them here. */
    protected final void givenSessions(SessionFacts... facts) {
        store.run(call -> Arrays.stream(facts).map(each -> each.store(call)).toList());
    }

    protected final void givenTimePasses(Duration time) {
        store.advanceClock(time);
    }

    protected final long now() {
        return store.clock().millis();
    }

    protected static CardMoved moved(Status from, Status to) {
        return new CardMoved(from, to, null);
    }
}
