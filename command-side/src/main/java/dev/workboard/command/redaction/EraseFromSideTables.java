package dev.workboard.command.redaction;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.redaction.LeakedText;

/** Erases a secret from the tables beside the log, and answers how many sessions, messages and widgets held it. */
public record EraseFromSideTables(LeakedText secret) implements Command<Integer> {
    @Override
    public Integer run(Call call) {
        call.requests().forgetAnswers();
        return call.sessions().erase(secret) + call.conversations().erase(secret);
    }
}
