package dev.workboard.domain.board;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.board.BoardEvent.BoardArchived;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardDeleted;
import dev.workboard.domain.board.BoardEvent.BoardRestored;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored board. */
public record Board(
        BoardId id,
        BoardSettings settings,
        long createdAt,
        long updatedAt,
        @Nullable Long archivedAt) {
    public static final StreamType<Board, BoardEvent> STREAM =
            new StreamType<>("board", Board.class, BoardEvent.class, Board::fold);

    private static @Nullable Board fold(String id, @Nullable Board before, List<BoardEvent> write, long at) {
        BoardSettings settings = before == null ? BoardSettings.NONE : before.settings;
        Long archivedAt = before == null ? null : before.archivedAt;
        for (BoardEvent event : write) {
            if (event instanceof BoardConfigured configured) {
                settings = settings.with(configured.changed()).without(configured.cleared());
            } else if (event instanceof BoardArchived) {
                archivedAt = at;
            } else if (event instanceof BoardRestored) {
                archivedAt = null;
            } else if (event instanceof BoardDeleted) {
                return null;
            }
        }
        return before == null
                ? new Board(new BoardId(id), settings, at, at, archivedAt)
                : new Board(before.id, settings, before.createdAt, Math.max(at, before.updatedAt + 1), archivedAt);
    }
}
