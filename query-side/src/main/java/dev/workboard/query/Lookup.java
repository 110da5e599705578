package dev.workboard.query;

import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.log.EventLog;
import dev.workboard.projection.StateTable;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one query can see.
 * @param sql the views, inside a transaction; for a limited key they hold only the rows of its boards
 * @param unfilteredLog holds all boards, so a query that reads it must itself leave out what {@link #knows} does not
 */
public record Lookup(Sql sql, EventLog unfilteredLog, long now, BoardAccess boards) {
    /** Returns the log and the tables beside it, which a limited key is refused. */
    public EventLog log() {
        boards.requireAll();
        return unfilteredLog;
    }

    /** Returns the log for reading about one card, which must not be on a hidden board. */
    public EventLog logOf(CardId id) {
        if (!knows(id)) {
            throw Refusal.notFound(Refusal.Reason.CARD_NOT_FOUND, "card", id);
        }
        return unfilteredLog;
    }

    /** Whether the caller may know of this card, which may have been deleted. */
    public boolean knows(CardId id) {
        return !boards.isLimited() || sql.number("SELECT count(*) FROM card_boards WHERE card = ?", id.value()) > 0;
    }

    public Optional<Card> findCard(CardId id) {
        return StateTable.CARDS.find(sql, id.value());
    }

    public Card card(CardId id) {
        return findCard(id).orElseThrow(() -> Refusal.notFound(Refusal.Reason.CARD_NOT_FOUND, "card", id));
    }

    /** An empty one if the session has none. */
    public Dashboard dashboard(String sessionKey) {
        return Dashboard.orEmpty(
                sessionKey, StateTable.DASHBOARDS.find(sql, sessionKey).orElse(null));
    }

    /** The cards whose ids a statement selects. */
    public List<Card> cards(String selectIds, @Nullable Object... arguments) {
        return sql.list(selectIds, row -> new CardId(row.getString(1)), arguments).stream()
                .map(this::card)
                .toList();
    }

    /** Gives the cards that meet the conditions in card order, and holds only one at a time. */
    public void eachCard(Where where, Consumer<Card> action) {
        // The plus sign makes SQLite choose its index for the conditions, and not for the order.
        sql.each(
                "SELECT id FROM cards" + where + "ORDER BY +status, position, number",
                row -> card(new CardId(row.getString(1))),
                action,
                where.arguments());
    }

    /** Returns a card's title, or the last one of a card that was deleted. */
    public Optional<String> latestTitle(CardId id) {
        return findCard(id)
                .map(Card::title)
                .or(() ->
                        sql.first("SELECT title FROM deleted_cards WHERE id = ?", row -> row.getString(1), id.value()));
    }
}
