package dev.workboard.workers.runtime;

import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.workers.runtime.WorkerRuntime.Job;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Runs the command that the operator configured for an agent, on the server's machine. */
public record CommandRuntime(DataFolder folder, RunKeys keys, WorkerProcesses processes) implements WorkerRuntime {
    @Override
    public Optional<String> whyNotFor(String agentId, Agent agent) {
        return agent.command() != null
                ? processes.whyNotFor(agent)
                : Optional.of(
                        "No worker command is configured for " + agentId
                                + ". Run workboard init or set runtime.command, link a Gateway, or let an agent take the card with claim_next.");
    }

    @Override
    public Run start(Job job) throws IOException {
        String runId = UUID.randomUUID().toString();
        return processes.start(
                job,
                runId,
                keys.lend(job, job.keyName(runId, job.agent().engine() != null)),
                isTranscript -> new RunOutput(folder, job.cardId()).writer(runId, isTranscript));
    }

    @Override
    public List<LaunchAccepted> endOrphans() {
        return processes.endOrphans();
    }
}
