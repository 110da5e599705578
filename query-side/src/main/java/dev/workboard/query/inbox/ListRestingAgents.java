package dev.workboard.query.inbox;

import dev.workboard.domain.agent.AgentHealth;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import java.util.stream.Stream;

/** Lists the agents that are cooling down or paused. */
public record ListRestingAgents() implements Query<List<ListRestingAgents.Resting>> {
    /** After {@code until}, one run at a time finds out whether the agent works again. */
    public record Resting(String agentId, AgentHealth.State state, String reason, long since, long until) {}

    @Override
    public List<Resting> run(Lookup views) {
        return StateTable.AGENTS.all(views.sql()).stream()
                .flatMap(agent -> Stream.ofNullable(agent.rest())
                        .map(rest ->
                                new Resting(agent.agentId(), rest.state(), rest.reason(), rest.since(), rest.until())))
                .toList();
    }
}
