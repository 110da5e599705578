package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.access.FormerRunnerAgents;
import java.util.List;

/** Ends an agent's cooling down or pause, or takes it back from runners whose keys are all revoked. It returns whether there was anything to end. */
public record ResumeAgent(String agentId) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        call.actor().boardAccess().requireAll();
        boolean rested = new AgentCooldowns(call, agentId).resume();
        return takeBack(call) || rested;
    }

    private boolean takeBack(Call call) {
        FormerRunnerAgents former = call.find(FormerRunnerAgents.STREAM, FormerRunnerAgents.ID);
        boolean stranded = former != null
                && former.agents().contains(agentId)
                && call.keys().all().stream()
                        .noneMatch(key ->
                                key.runnerAgents() != null && key.runnerAgents().contains(agentId));
        if (stranded) {
            call.write(
                    FormerRunnerAgents.STREAM,
                    FormerRunnerAgents.ID,
                    List.of(new FormerRunnerAgents.AgentTakenBack(agentId)));
        }
        return stranded;
    }
}
