package dev.workboard.domain.notification;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Notification;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which notifications a subscription reads. If it names a card, its board does not count.
 *
 * @param target a label for the subscriber's own use; nothing is sent to it
 * @param eventKinds all kinds if absent
 */
public record Interest(
        BoardId boardId,
        @Nullable CardId cardId,
        @Retained @Nullable String sessionKey,
        @Retained @Nullable String runId,
        @FreeText @Nullable String target,
        @Nullable List<Notification.Kind> eventKinds) {}
