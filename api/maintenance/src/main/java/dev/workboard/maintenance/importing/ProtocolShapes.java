package dev.workboard.maintenance.importing;

import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Reads whole items in the protocol's shapes, under the limits that a call would meet. The protocol implements it. */
public interface ProtocolShapes {
    /** The function gives the SHA-256 of an attachment's bytes by its id, if they are at hand. */
    Map.Entry<CardId, CardImported> card(
            JsonNode json, String source, long now, Function<String, Optional<String>> content);

    Map.Entry<BoardId, BoardImported> board(JsonNode json, String source, long now);

    Map.Entry<String, SubscriptionImported> subscription(JsonNode json, String source, long now);
}
