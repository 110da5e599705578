package dev.workboard.query;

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
 *
 * @param sql the views, inside a transaction
 */
public record Lookup(Sql sql, EventLog log, long now) {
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
