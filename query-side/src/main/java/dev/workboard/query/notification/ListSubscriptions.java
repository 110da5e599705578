package dev.workboard.query.notification;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Subscriptions in the order of creation. */
public record ListSubscriptions(
        @Nullable BoardId board, @Nullable CardId card) implements Query<List<SubscriptionView>> {
    @Override
    public List<SubscriptionView> run(Lookup views) {
        return StateTable.SUBSCRIPTIONS.all(views.sql()).stream()
                .filter(subscription ->
                        board == null || board.equals(subscription.interest().boardId()))
                .filter(subscription ->
                        card == null || card.equals(subscription.interest().cardId()))
                .map(SubscriptionView::of)
                .toList();
    }
}
