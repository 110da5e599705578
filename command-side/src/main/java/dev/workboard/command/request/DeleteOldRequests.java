package dev.workboard.command.request;

import dev.workboard.command.Call;
import dev.workboard.command.Command;

/** Deletes some of the requests that are over a day old, and answers with their number. */
public record DeleteOldRequests() implements Command<Integer> {
    @Override
    public Integer run(Call call) {
        return call.requests().deleteSomeExpired(call.now());
    }
}
