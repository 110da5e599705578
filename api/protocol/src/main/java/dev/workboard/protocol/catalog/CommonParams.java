package dev.workboard.protocol.catalog;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import java.time.Duration;
import java.util.List;

/** Parameters that many operations share. */
public final class CommonParams {
    public static final int ID_LIMIT = 120;

    public static final Param<CardId> ID = cardId("id", "The card's id.");
    public static final Param<BoardId> BOARD_FILTER = boardId("boardId", "Only this board. Default: all boards.");
    public static final Param<String> OWNER_ID = Params.text("ownerId", 120, "The claim's owner.");
    public static final Param<String> TOKEN =
            Params.text("token", 160, "The claim token, as claiming the card gave it.");
    public static final Param<String> REQUEST_ID =
            Params.text("requestId", 200, "A unique id, which makes a repeat harmless.");
    public static final Param<Boolean> BRIEF =
            Params.flag("brief", "Answer with each card's short row, in place of the whole card.");
    public static final Param<Long> TTL_SECONDS =
            Params.whole("ttlSeconds", 1, "How long the claim lasts without a heartbeat. Default: 1800.");
    public static final Param<Double> EXPECTED_UPDATED_AT =
            Params.number("expectedUpdatedAt", "Refuse with a conflict unless the card's updatedAt is still this.");
    public static final Param<Long> EXPECTED_BOARD = Params.whole(
            "expectedUpdatedAt",
            0,
            "Refuse unless the board's settingsUpdatedAt is still this; with 0, unless it is not stored yet.");
    public static final Param<Status> STATUS = Params.choice("status", Status.class, "");
    public static final Param<Integer> LIMIT = Params.whole(
                    "limit", 1, 200, "At most this many, up to 200. Default: 50.")
            .map(Long::intValue);
    public static final int DEFAULT_LIMIT = 50;
    public static final Param<Duration> WAIT_SECONDS = Params.number(
                    "waitSeconds",
                    "If there is nothing yet, wait up to this long, at most 60, or 50 over MCP. Default: 0.")
            .map(seconds -> Duration.ofMillis((long) (1000 * Math.max(0, Math.min(60, seconds)))));
    public static final Param<Long> CREATED_AT = Params.time("createdAt", "");
    public static final Param<Long> UPDATED_AT = Params.time("updatedAt", "");
    public static final Param<Long> ARCHIVED_AT = Params.time("archivedAt", "");
    public static final Param<String> SESSION_KEY = Params.text("sessionKey", 240, "");
    public static final Param<String> RUN_ID = Params.text("runId", 160, "");
    public static final Param<Boolean> ARCHIVED =
            Params.flag("archived", "False restores. Default: true.").lenient();

    private CommonParams() {}

    public static Param<CardId> cardId(String name, String description) {
        return Params.text(name, ID_LIMIT, description).map(CardId::new);
    }

    public static Param<List<CardId>> cardIds(String name, String description) {
        return Params.texts(name, 20, ID_LIMIT, description)
                .map(ids -> ids.stream().map(CardId::new).toList());
    }

    public static Param<BoardId> boardId(String name, String description) {
        return Params.text(name, 80, description).map(BoardId::parse);
    }
}
