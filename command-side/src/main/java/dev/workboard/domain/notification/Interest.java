package dev.workboard.domain.notification;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Notification;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which notifications a subscription reads. A card outranks the board.
 *
 * @param target only a label
 * @param eventKinds all kinds if absent
 */
public record Interest(
        BoardId boardId,
        @Nullable CardId cardId,
        @Retained @Nullable String sessionKey,
        @Retained @Nullable String runId,
        @FreeText @Nullable String target,
        @Nullable List<Notification.Kind> eventKinds) {}
