package dev.workboard.command.request;

import dev.workboard.command.Call;
import dev.workboard.command.Command;

/** Forgets a request that was begun and then changed nothing, so that it can be tried again. */
public record ForgetRequest(String id) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        call.requests().delete(id);
        return true;
    }
}
