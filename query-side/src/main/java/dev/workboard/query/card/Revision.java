package dev.workboard.query.card;

import dev.workboard.domain.board.BoardId;
import org.jspecify.annotations.Nullable;

/** Names one state of one list of cards. */
public record Revision(
        String epoch,
        long revision,
        @Nullable BoardId boardId,
        @Nullable String sessionKey) {
    public Revision(String epoch, long revision, @Nullable BoardId boardId) {
        this(epoch, revision, boardId, null);
    }
}
