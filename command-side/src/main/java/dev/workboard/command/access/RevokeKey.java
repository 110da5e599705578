package dev.workboard.command.access;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.FormerRunnerAgents;
import dev.workboard.domain.access.KeyEvent.KeyRevoked;
import java.util.List;

/**
 * Revokes a key, and answers with what it was. An unknown name is refused, so that a typing error does not look like a
 * success.
 */
public record RevokeKey(String name) implements Command<AccessKey> {
    @Override
    public AccessKey run(Call call) {
        AccessKey key = call.find(AccessKey.STREAM, name);
        if (key == null) {
            throw new Refusal(Refusal.Reason.KEY_NOT_FOUND, "There is no key named " + name + ".");
        }
        call.write(AccessKey.STREAM, name, List.of(new KeyRevoked()));
        call.keys().delete(name);
        if (key.runnerAgents() != null && !key.runnerAgents().isEmpty()) {
            call.write(
                    FormerRunnerAgents.STREAM,
                    FormerRunnerAgents.ID,
                    List.of(new FormerRunnerAgents.RunnerAgentsLeft(key.runnerAgents())));
        }
        return key;
    }
}
