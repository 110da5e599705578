package dev.workboard.command.request;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.table.RequestTable;

/** Stores the answer of a request that has been carried out. */
public record KeepAnswer(RequestTable.Request request) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        call.requests().put(request, call.now());
        return true;
    }
}
