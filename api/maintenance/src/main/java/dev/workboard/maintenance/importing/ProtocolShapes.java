package dev.workboard.maintenance.importing;

import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * Turns JSON in the protocol's shapes into the events of an import, under the limits that a call would meet. The
 * protocol module implements it, since the parameters are declared there.
 */
public interface ProtocolShapes {
    /** Reads one card. {@code content} maps an attachment's id to the SHA-256 of its bytes, if the file has them. */
    Map.Entry<CardId, CardImported> card(
            JsonNode json, String source, long now, Function<String, Optional<String>> content);

    Map.Entry<BoardId, BoardImported> board(JsonNode json, String source, long now);

    Map.Entry<String, SubscriptionImported> subscription(JsonNode json, String source, long now);

    /** Returns the fields of a card that {@link #card} does not read. */
    List<String> unreadFieldsOf(JsonNode card);
}
