package dev.workboard.command.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.ValuePatch;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent.SessionsSpecSet;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.session.SessionsSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces, whole, each part of a Sessions board's spec that is given. */
public record UpdateSessionsBoard(
        BoardId id,
        @Nullable List<SessionsSpec.Column> columns,
        @Nullable ValuePatch<SessionsSpec.SessionFilter> scope,
        @Nullable String agentSessionKey)
        implements Command<Board> {
    @Override
    public Board run(Call call) {
        Board board = call.findBoard(id);
        SessionsSpec old = Board.specOf(id, board);
        SessionsSpec spec = new SessionsSpec(
                requireNonNullElse(columns, old.columns()),
                scope == null ? old.scope() : scope.value(),
                Values.or(agentSessionKey, old.agentSessionKey()));
        return requireNonNull(
                spec.equals(old) ? board : call.write(Board.STREAM, id.value(), List.of(new SessionsSpecSet(spec))));
    }
}
