package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;

/** Ends an agent's cooling down or pause, and returns whether it had one. */
public record ResumeAgent(String agentId) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        call.actor().boardAccess().requireAll();
        return new AgentRests(call, agentId).resume();
    }
}
