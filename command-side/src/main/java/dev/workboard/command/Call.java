package dev.workboard.command;

import dev.workboard.command.guard.GuardCache;
import dev.workboard.command.guard.Guards;
import dev.workboard.domain.Actor;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.rule.Gate;
import dev.workboard.domain.usage.DailyUsage;
import dev.workboard.log.Appender;
import dev.workboard.log.Entry;
import dev.workboard.log.Envelope;
import dev.workboard.log.LogTables;
import dev.workboard.log.Snapshots;
import dev.workboard.log.Streams;
import dev.workboard.sql.Sql;
import dev.workboard.table.ConversationTable;
import dev.workboard.table.KeyTable;
import dev.workboard.table.ProcessorPositionTable;
import dev.workboard.table.RequestTable;
import dev.workboard.table.RunNodeTable;
import dev.workboard.table.RunnerRunTable;
import dev.workboard.table.SessionTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one command can see and do: the time, new ids, aggregates and the guard tables.
 * This is also where a key's limit to some boards holds for every command: other boards' cards are not found, and nothing is written there.
 */
public final class Call {
    private final Sql sql;
    private final Aggregates aggregates;
    private final Guards guards;
    private final GuardCache guardCache;
    private final Appender appender;
    private final Supplier<String> ids;
    private final Actor actor;
    private final BoardAccess boards;
    private final long now;

    Call(
            Sql sql,
            Aggregates aggregates,
            GuardCache guardCache,
            Appender appender,
            Supplier<String> ids,
            Actor actor,
            long now) {
        this.aggregates = aggregates;
        this.sql = sql;
        this.boards = actor.boardAccess();
        this.guardCache = guardCache;
        this.guards = new Guards(sql, guardCache, boards);
        this.appender = appender;
        this.ids = ids;
        this.actor = actor;
        this.now = now;
    }

    /** The time of the call. It is the same for all its events. */
    public long now() {
        return now;
    }

    public Actor actor() {
        return actor;
    }

    /** Returns this call with sight of all boards, for a rule that spans them, such as that a child follows its parent. */
    public Call acrossBoards() {
        return boards.isLimited() ? new Call(sql, aggregates, guardCache, appender, ids, actor.unlimited(), now) : this;
    }

    public String newId() {
        return ids.get();
    }

    /** Returns a new id for a card. Its stream is known to be empty, so the log is not asked for it. */
    public CardId newCardId() {
        String id = newId();
        aggregates.begin(Card.STREAM.stream(id));
        return new CardId(id);
    }

    public Guards guards() {
        return guards;
    }

    public SessionTable sessions() {
        boards.requireAll();
        return new SessionTable(sql);
    }

    public ConversationTable conversations() {
        boards.requireAll();
        return new ConversationTable(sql);
    }

    public KeyTable keys() {
        boards.requireAll();
        return new KeyTable(sql);
    }

    public ProcessorPositionTable processorPositions() {
        return new ProcessorPositionTable(sql);
    }

    public RequestTable requests() {
        return new RequestTable(sql);
    }

    public RunNodeTable runNodes() {
        return new RunNodeTable(sql);
    }

    public RunnerRunTable runnerRuns() {
        boards.requireAll();
        return new RunnerRunTable(sql);
    }

    public @Nullable Board findBoard(BoardId id) {
        return find(Board.STREAM, id.value());
    }

    public void requireCardsBoard(BoardId id) {
        Board board = findBoard(id);
        if (board != null && board.sessions() != null) {
            throw new Refusal(
                    Refusal.Reason.NOT_A_CARDS_BOARD,
                    id + " is a Sessions board, which holds no cards. Choose another board.");
        }
    }

    public Orchestration orchestration(BoardId id) {
        return Orchestration.of(findBoard(id));
    }

    public @Nullable Policy policy(BoardId id) {
        return Policy.of(findBoard(id));
    }

    public boolean promotesItself(BoardId id) {
        Board board = findBoard(id);
        return board != null && board.promotesItself();
    }

    public String putBlob(byte[] content) {
        return appender.putBlob(content);
    }

    public <S> @Nullable S find(StreamType<S, ?> type, String id) {
        if (type.equals(Board.STREAM)) {
            boards.require(id);
        } else if (type.equals(DailyUsage.STREAM)) {
            boards.require(id.substring(0, id.indexOf('/')));
        } else if (!type.equals(Card.STREAM) && !type.equals(Subscription.STREAM)) {
            boards.requireAll();
        }
        S state = aggregates.state(type, id);
        return boards.isLimited() && state != null && !boardsOf(state).allMatch(boards::includes) ? null : state;
    }

    /** A subscription belongs to the board that it names, and to that of its card. */
    private Stream<String> boardsOf(@Nullable Object state) {
        if (state instanceof Subscription subscription) {
            CardId card = subscription.interest().cardId();
            return Stream.concat(
                    Stream.of(subscription.interest().boardId().value()),
                    boardsOf(card == null ? null : acrossBoards().findCard(card)));
        }
        return state instanceof Card card ? Stream.of(card.board().value()) : Stream.empty();
    }

    public @Nullable Card findCard(CardId id) {
        return find(Card.STREAM, id.value());
    }

    public Card card(CardId id) {
        Card card = findCard(id);
        if (card == null) {
            throw Refusal.notFound(Refusal.Reason.CARD_NOT_FOUND, "card", id);
        }
        return card;
    }

    /** The log as it was before this call. */
    public LogTables log() {
        return new LogTables(sql);
    }

    /**
     * Replaces an event's payload and deletes blobs. The stream's snapshot and cached state are dropped, and its guard
     * rows are made anew.
     */
    public void erase(Envelope row, byte[] payload, List<String> blobs) {
        boards.requireAll();
        StreamType<?, ?> type = Streams.typeOf(row.stream());
        Object before = log().stateAt(type, row.stream(), Long.MAX_VALUE);
        appender.erase(row.position(), payload, blobs);
        new Snapshots(sql).delete(row.stream());
        aggregates.forget(List.of(row.stream()));
        guards.follow(before, log().stateAt(type, row.stream(), Long.MAX_VALUE), this::card);
    }

    /** The event that created the card. It is empty for an imported card, and for one that this very call created. */
    public Optional<CardCreated> creationOf(CardId id) {
        return new LogTables(sql)
                .first(Card.STREAM.stream(id.value()))
                .map(Entry::event)
                .filter(CardCreated.class::isInstance)
                .map(CardCreated.class::cast);
    }

    /** The cards, in card order, without those on hidden boards. */
    public List<Card> cards(Collection<CardId> cardIds) {
        return cardIds.stream()
                .distinct()
                .map(acrossBoards()::card)
                .filter(card -> boards.includes(card.board().value()))
                .sorted(Card.ORDER)
                .toList();
    }

    /** Those of the cards that have not been deleted, in card order. */
    public List<Card> existingCards(Collection<CardId> cardIds) {
        return cards(cardIds.stream().filter(id -> findCard(id) != null).toList());
    }

    /**
     * The same, but only as many of the first cards as this call has memory for. It serves housekeeping, which finds the
     * rest the next time.
     */
    public List<Card> existingCardsThatFit(Collection<CardId> cardIds) {
        List<CardId> fitting = new ArrayList<>();
        for (CardId id : cardIds) {
            if (WorkingSet.current().hasRoom() && findCard(id) != null) {
                fitting.add(id);
            }
        }
        return cards(fitting);
    }

    /** Lets this call hold any amount of memory. It is for a command of the CLI, which cannot end a server. */
    public void liftMemoryLimit() {
        WorkingSet.current().liftLimit();
    }

    /** Records one write, which the rest of the call sees at once, and returns the new state. */
    public <S, E extends DomainEvent> @Nullable S write(StreamType<S, E> type, String id, List<? extends E> events) {
        S before = find(type, id);
        S after = aggregates.write(type, id, events, actor, now);
        if (boards.isLimited()) {
            boardsOf(after).forEach(boards::require);
        }
        if (type.equals(Card.STREAM)) {
            Gate.enforce((Card) before, (Card) after, events, actor, this::policy);
        }
        guards.follow(before, after, acrossBoards()::card);
        return after;
    }
}
