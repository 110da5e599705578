package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.session.Session;
import java.util.List;

/** Lets the open cards of these sessions follow them. This catches cards that were linked late, and sessions that fell silent. */
public record SweepSessions(List<String> keys) implements Command<Integer> {
    @Override
    public Integer run(Call call) {
        List<Session> followed =
                keys.stream().flatMap(key -> call.sessions().find(key).stream()).toList();
        followed.forEach(session -> SessionFollower.follow(call, session));
        return followed.size();
    }
}
