package dev.workboard.workers.runtime;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.runtime.WorkerRuntime.Job;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gives each agent its runtime: the runners if a runner key names it, else its command if it has one, and else the linked Gateway. */
public record Runtimes(
        LiveSettings settings,
        WorkerRuntime command,
        WorkerRuntime gateway,
        WorkerRuntime runners,
        RunnerPool pool,
        BooleanSupplier linked)
        implements WorkerRuntime {

    /** The agents that each runtime serves. {@code *} stands for all that are not named. */
    public record AgentsByRuntime(List<String> command, List<String> gateway) {}

    public static AgentsByRuntime agentsByRuntime(Settings settings, List<String> gatewayAgents) {
        Predicate<String> hasCommand = agent -> settings.agent(agent).command() != null;
        return new AgentsByRuntime(
                Stream.concat(settings.agents().keySet().stream().sorted(), Stream.of("*"))
                        .filter(hasCommand)
                        .toList(),
                gatewayAgents.stream().filter(hasCommand.negate()).toList());
    }

    private WorkerRuntime of(String agentId) {
        return of(agentId, settings.now().agent(agentId));
    }

    private WorkerRuntime of(String agentId, Agent agent) {
        if (pool.serves(agentId)) {
            return runners;
        }
        return agent.command() == null && (linked.getAsBoolean() || agent.onGateway()) ? gateway : command;
    }

    @Override
    public Optional<String> whyNotFor(String agentId, Agent agent) {
        return of(agentId, agent).whyNotFor(agentId, agent);
    }

    @Override
    public String toolPrefix(String agentId) {
        return of(agentId).toolPrefix(agentId);
    }

    @Override
    public Run start(Job job) throws IOException {
        return of(job.agentId(), job.agent()).start(job);
    }

    @Override
    public boolean runsElsewhere(String agentId) {
        return of(agentId).runsElsewhere(agentId);
    }

    @Override
    public Optional<Run> resume(Card card) {
        return of(card.owner()).resume(card);
    }

    @Override
    public List<LaunchAccepted> endOrphans() {
        return command.endOrphans();
    }
}
