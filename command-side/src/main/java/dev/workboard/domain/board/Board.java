package dev.workboard.domain.board;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.board.BoardEvent.AutoDispatchAuthorised;
import dev.workboard.domain.board.BoardEvent.BoardArchived;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardDeleted;
import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardEvent.BoardRestored;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stored board.
 *
 * @param dispatchAuthority that of whoever last switched automatic dispatch on
 */
public record Board(
        BoardId id,
        BoardSettings settings,
        long createdAt,
        long updatedAt,
        @Nullable Long archivedAt,
        @Nullable WorkspaceAccess dispatchAuthority) {
    public static final StreamType<Board, BoardEvent> STREAM =
            new StreamType<>("board", Board.class, BoardEvent.class, Board::fold);

    private static @Nullable Board fold(String id, @Nullable Board before, List<BoardEvent> write, long at) {
        if (write.get(0) instanceof BoardImported imported) {
            return new Board(
                    new BoardId(id),
                    imported.settings(),
                    imported.createdAt(),
                    imported.updatedAt(),
                    imported.archivedAt(),
                    null);
        }
        BoardSettings settings = before == null ? BoardSettings.NONE : before.settings;
        Long archivedAt = before == null ? null : before.archivedAt;
        WorkspaceAccess authority = before == null ? null : before.dispatchAuthority;
        for (BoardEvent event : write) {
            if (event instanceof BoardConfigured configured) {
                settings = settings.with(configured.changed()).without(configured.cleared());
            } else if (event instanceof AutoDispatchAuthorised authorised) {
                authority = authorised.access();
            } else if (event instanceof BoardArchived) {
                archivedAt = at;
            } else if (event instanceof BoardRestored) {
                archivedAt = null;
            } else if (event instanceof BoardDeleted) {
                return null;
            }
        }
        return before == null
                ? new Board(new BoardId(id), settings, at, at, archivedAt, authority)
                : new Board(
                        before.id,
                        settings,
                        before.createdAt,
                        Math.max(at, before.updatedAt + 1),
                        archivedAt,
                        authority);
    }

    /** The authority with which the board starts work by itself; empty if it does not. */
    public Optional<WorkspaceAccess> autoDispatch() {
        return Optional.ofNullable(dispatchAuthority)
                .filter(access -> Orchestration.of(this).dispatchesItself());
    }
}
