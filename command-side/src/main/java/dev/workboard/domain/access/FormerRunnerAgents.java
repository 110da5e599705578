package dev.workboard.domain.access;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import dev.workboard.domain.StreamType;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The agents whose runner key was revoked. They were kept off the server's machine on purpose, and stay so until an operator takes them back. */
public record FormerRunnerAgents(List<String> agents) {
    public static final StreamType<FormerRunnerAgents, Event> STREAM =
            new StreamType<>("runner-agents", FormerRunnerAgents.class, Event.class, FormerRunnerAgents::fold);

    /** The id of the only stream of this type. */
    public static final String ID = "former";

    public sealed interface Event extends DomainEvent {}

    public record RunnerAgentsLeft(@Retained List<String> agents) implements Event {}

    public record AgentTakenBack(@Retained String agentId) implements Event {}

    private static FormerRunnerAgents fold(String id, @Nullable FormerRunnerAgents before, List<Event> write, long at) {
        SortedSet<String> agents = new TreeSet<>(before == null ? List.of() : before.agents);
        for (Event event : write) {
            if (event instanceof RunnerAgentsLeft left) {
                agents.addAll(left.agents);
            } else {
                agents.remove(((AgentTakenBack) event).agentId);
            }
        }
        return new FormerRunnerAgents(List.copyOf(agents));
    }
}
