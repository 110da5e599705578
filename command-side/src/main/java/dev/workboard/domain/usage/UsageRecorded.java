package dev.workboard.domain.usage;

import dev.workboard.domain.Retained;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Usage;
import org.jspecify.annotations.Nullable;

/** One report of usage. {@code cardMicros} is all that the card is known or estimated to have cost, with this report. */
public record UsageRecorded(
        BoardId boardId,
        CardId cardId,
        @Retained String agentId,
        @Retained @Nullable String model,
        Usage usage,
        long cardMicros)
        implements UsageEvent {}
