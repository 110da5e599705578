package dev.workboard.query.board;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import org.jspecify.annotations.Nullable;

/** A board, stored or not, and how many cards it has. {@code updatedAt} is the latest of the board and its cards. */
public record BoardSummary(
        BoardId id,
        @JsonUnwrapped BoardSettings settings,
        @JsonUnwrapped Tally tally,
        @Nullable Long updatedAt,
        @Nullable Long archivedAt) {}
