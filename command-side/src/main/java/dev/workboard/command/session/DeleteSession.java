package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;

/** Forgets a session, and answers whether it was known. Its cards stay as they are. */
public record DeleteSession(String key) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        return call.sessions().delete(key);
    }
}
