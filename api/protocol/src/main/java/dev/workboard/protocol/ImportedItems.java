package dev.workboard.protocol;

import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import dev.workboard.maintenance.importing.ProtocolShapes;
import dev.workboard.protocol.board.BoardOperations;
import dev.workboard.protocol.card.ImportedCard;
import dev.workboard.protocol.notification.NotificationOperations;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Reads imported items with the parameters of the methods that would create them. */
public final class ImportedItems implements ProtocolShapes {
    @Override
    public Map.Entry<CardId, CardImported> card(
            JsonNode json, String source, long now, Function<String, Optional<String>> content) {
        return ImportedCard.read(json, source, now, content);
    }

    @Override
    public Map.Entry<BoardId, BoardImported> board(JsonNode json, String source, long now) {
        return BoardOperations.imported(json, source, now);
    }

    @Override
    public Map.Entry<String, SubscriptionImported> subscription(JsonNode json, String source, long now) {
        return NotificationOperations.imported(json, source, now);
    }

    @Override
    public List<String> unreadFieldsOf(JsonNode card) {
        return ImportedCard.unreadFieldsOf(card);
    }
}
