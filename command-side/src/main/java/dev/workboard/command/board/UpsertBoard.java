package dev.workboard.command.board;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.board.BoardEvent.AutoDispatchAuthorised;
import dev.workboard.domain.board.BoardEvent.BoardArchived;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardEvent.BoardRestored;
import dev.workboard.domain.board.BoardEvent.SessionsSpecSet;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.domain.workspace.WorkspacePatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Stores a board or changes its settings.
 *
 * @param defaultWorkspace merged into the one that the board has
 * @param archived null to leave it as it is
 * @param operatorAccess the caller's workspace authority; null if the caller may not change automatic dispatch or the limits
 */
public record UpsertBoard(
        BoardId id,
        BoardSettings settings,
        @Nullable WorkspacePatch defaultWorkspace,
        Set<BoardSettings.Clearable> cleared,
        @Nullable Boolean archived,
        @Nullable WorkspaceAccess operatorAccess,
        Board.@Nullable Kind kind)
        implements Command<Board> {

    public static UpsertBoard archiving(BoardId id, boolean archived) {
        return new UpsertBoard(id, BoardSettings.NONE, null, Set.of(), archived, null, null);
    }

    @Override
    public Board run(Call call) {
        Board board = call.findBoard(id);
        List<BoardEvent> events = new ArrayList<>();
        if (board == null) {
            events.add(new BoardCreated());
        }
        if (kind != null && kind != kindOf(call, board).orElse(kind)) {
            throw new Refusal(
                    Refusal.Reason.BOARD_KIND_PERMANENT,
                    "A board's kind is permanent, and " + id + " is not a " + Text.word(kind)
                            + " board. Choose another id.");
        }
        if (board == null && kind == Board.Kind.SESSIONS) {
            events.add(new SessionsSpecSet(SessionsSpec.DEFAULT));
        }
        BoardSettings changed = defaultWorkspace == null
                ? settings
                : settings.withDefaultWorkspace(defaultWorkspace.applyTo(
                        board == null ? null : board.settings().defaultWorkspace()));
        if (!changed.equals(BoardSettings.NONE) || !cleared.isEmpty()) {
            events.add(new BoardConfigured(changed, new TreeSet<>(cleared)));
        }
        Orchestration old = Orchestration.of(board);
        Orchestration wanted = old.with(settings.orchestration());
        if (operatorAccess == null && !wanted.hasSameOperatorSettings(old)) {
            throw new Refusal(
                    Refusal.Reason.NOT_PERMITTED,
                    "Only an operator can change autoDispatch, maxRunning or maxRunningPerOwner. Leave them out.");
        }
        if (operatorAccess != null && wanted.dispatchesItself() && !old.dispatchesItself()) {
            events.add(new AutoDispatchAuthorised(operatorAccess));
        }
        if (archived != null && archived != (board != null && board.archivedAt() != null)) {
            events.add(archived ? new BoardArchived() : new BoardRestored());
        }
        return requireNonNull(events.isEmpty() ? board : call.write(Board.STREAM, id.value(), events));
    }

    /** The default board, and any id that holds cards, is a Cards board before it is stored. */
    private Optional<Board.Kind> kindOf(Call call, @Nullable Board board) {
        if (board != null) {
            return Optional.of(board.sessions() == null ? Board.Kind.CARDS : Board.Kind.SESSIONS);
        }
        return id.equals(BoardId.DEFAULT) || call.guards().cards().anyOn(id)
                ? Optional.of(Board.Kind.CARDS)
                : Optional.empty();
    }
}
