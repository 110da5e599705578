package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;

/** Whether any card is ready, or would settle to it. It writes nothing. */
public record AnyReady() implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        return call.guards().cards().anyReady(call.now());
    }
}
