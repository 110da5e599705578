package dev.workboard.domain.board;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.board.BoardEvent.AutoDispatchAuthorised;
import dev.workboard.domain.board.BoardEvent.BoardArchived;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardDeleted;
import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardEvent.BoardRestored;
import dev.workboard.domain.board.BoardEvent.SessionPinned;
import dev.workboard.domain.board.BoardEvent.SessionUnpinned;
import dev.workboard.domain.board.BoardEvent.SessionsSpecSet;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stored board.
 *
 * @param dispatchAuthority the workspace access of whoever last switched automatic dispatch on
 * @param sessions only a Sessions board has this
 * @param pins the column that an operator has chosen for a session, by its key
 */
public record Board(
        BoardId id,
        BoardSettings settings,
        long createdAt,
        long updatedAt,
        @Nullable Long archivedAt,
        @Nullable WorkspaceAccess dispatchAuthority,
        @Nullable SessionsSpec sessions,
        Map<String, String> pins,
        @Nullable Policy policy) {
    public static final StreamType<Board, BoardEvent> STREAM =
            new StreamType<>("board", Board.class, BoardEvent.class, Board::fold);

    public enum Kind {
        CARDS,
        SESSIONS
    }

    private static @Nullable Board fold(String id, @Nullable Board before, List<BoardEvent> write, long at) {
        if (write.get(0) instanceof BoardImported imported) {
            return new Board(
                    new BoardId(id),
                    imported.settings(),
                    imported.createdAt(),
                    imported.updatedAt(),
                    imported.archivedAt(),
                    null,
                    null,
                    Map.of(),
                    null);
        }
        Board old = before != null
                ? before
                : new Board(new BoardId(id), BoardSettings.NONE, at, at - 1, null, null, null, Map.of(), null);
        BoardSettings settings = old.settings;
        Long archivedAt = old.archivedAt;
        WorkspaceAccess authority = old.dispatchAuthority;
        SessionsSpec sessions = old.sessions;
        Policy policy = old.policy;
        Map<String, String> pins = new TreeMap<>(old.pins);
        for (BoardEvent event : write) {
            if (event instanceof BoardConfigured configured) {
                settings = settings.with(configured.changed()).without(configured.cleared());
            } else if (event instanceof AutoDispatchAuthorised authorised) {
                authority = authorised.access();
            } else if (event instanceof BoardEvent.PolicySet set) {
                policy = set.policy();
            } else if (event instanceof SessionsSpecSet set) {
                sessions = set.spec();
            } else if (event instanceof SessionPinned pinned) {
                pins.put(pinned.sessionKey(), pinned.columnId());
            } else if (event instanceof SessionUnpinned unpinned) {
                pins.remove(unpinned.sessionKey());
            } else if (event instanceof BoardArchived) {
                archivedAt = at;
            } else if (event instanceof BoardRestored) {
                archivedAt = null;
            } else if (event instanceof BoardDeleted) {
                return null;
            }
        }
        long updatedAt = write.get(0) instanceof BoardEvent.Pinning ? old.updatedAt : Math.max(at, old.updatedAt + 1);
        return new Board(
                old.id,
                settings,
                old.createdAt,
                updatedAt,
                archivedAt,
                authority,
                sessions,
                Collections.unmodifiableMap(pins),
                policy);
    }

    /** The authority with which the board starts work by itself; empty if it does not. */
    public Optional<WorkspaceAccess> autoDispatch() {
        return Optional.ofNullable(dispatchAuthority)
                .filter(access -> sessions == null && Orchestration.of(this).dispatchesItself());
    }

    /** Returns the spec of a Sessions board, and refuses if the board is missing or holds cards. */
    public static SessionsSpec specOf(BoardId id, @Nullable Board board) {
        if (board == null || board.sessions == null) {
            throw new Refusal(
                    Refusal.Reason.NOT_A_SESSIONS_BOARD,
                    "There is no Sessions board " + id + ". List the boards, or create one with kind sessions.");
        }
        return board.sessions;
    }

    /** Whether its cards move between todo, scheduled and ready with no dispatch. */
    public boolean promotesItself() {
        return policy != null || Orchestration.of(this).promotesItself();
    }
}
