package dev.workboard.command.session;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent.SessionUnpinned;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import java.util.List;

/** Forgets a session with its pins, its dashboard and its inbox, and answers whether it was known. Its cards stay as they are. */
public record DeleteSession(String key) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        call.guards().boardsWithPins().stream()
                .filter(id -> requireNonNull(call.findBoard(id)).pins().containsKey(key))
                .forEach(id -> call.write(Board.STREAM, id.value(), List.of(new SessionUnpinned(key))));
        if (call.find(Dashboard.STREAM, key) != null) {
            call.write(Dashboard.STREAM, key, List.of(new DashboardEvent.DashboardDeleted()));
        }
        call.conversations().clear(key);
        return call.sessions().delete(key);
    }
}
