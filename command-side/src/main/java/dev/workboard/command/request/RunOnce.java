package dev.workboard.command.request;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.table.RequestTable;
import java.util.Optional;
import java.util.function.Function;

/**
 * Runs a command unless its request is known, and records the request in the same transaction.
 *
 * @param toRecord gives the row for the command's result, or none if the command did nothing and may run again
 */
public record RunOnce<R>(String id, Command<R> command, Function<R, Optional<RequestTable.Request>> toRecord)
        implements Command<R> {
    /** The request has been carried out before. */
    public static final class Repeated extends Refusal {
        public Repeated() {
            super(
                    Reason.ANSWER_NOT_KEPT,
                    "requestId",
                    "A call with this requestId was carried out or is still under way, and no answer to it is kept. Read the present state instead.");
        }
    }

    @Override
    public R run(Call call) {
        if (call.requests().find(id, call.now()).isPresent()) {
            throw new Repeated();
        }
        R result = command.run(call);
        toRecord.apply(result).ifPresent(request -> call.requests().put(request, call.now()));
        return result;
    }

    @Override
    public Class<?> commandType() {
        return command.commandType();
    }
}
