package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.session.Session;
import java.util.List;

/** Lets every open card follow its session. This catches cards that were linked late, and sessions that fell silent. */
public record SweepSessions() implements Command<Integer> {
    @Override
    public Integer run(Call call) {
        List<Session> followed = call.guards().cards().followedSessions().stream()
                .flatMap(key -> call.sessions().find(key).stream())
                .toList();
        followed.forEach(session -> SessionFollower.follow(call, session));
        return followed.size();
    }
}
