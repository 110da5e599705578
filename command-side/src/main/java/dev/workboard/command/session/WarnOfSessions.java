package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import org.jspecify.annotations.Nullable;

/** Sets or clears a warning that every Sessions board shows, and answers whether that changed anything. */
public record WarnOfSessions(@Nullable String warning) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        return call.sessions().setWarning(warning);
    }
}
