package dev.workboard.protocol.access;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Values;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.Settings;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Whom a valid token stands for.
 *
 * @param key null for the owner token
 */
public record Identity(@Nullable AccessKey key, Settings settings) {

    /**
     * Returns this identity as a caller of methods, with those of the wanted scopes that it may have. An agent key is
     * refused.
     */
    public Caller operator(Set<Scope> wanted) {
        if (key != null && key.agentId() != null) {
            throw Failure.forbidden(
                            RequestFault.WRONG_KIND_OF_KEY,
                            "An agent key can call only tools: use /mcp or POST /tools/invoke.")
                    .rejection();
        }
        Set<Scope> scopes = key == null
                ? wanted
                : Scope.ALL.stream()
                        .filter(scope -> scope.within(wanted) && scope.within(key.scopes()))
                        .collect(Collectors.toSet());
        Actor actor = key == null
                ? new Actor(Actor.Type.OPERATOR, AccessKey.OWNER, AccessKey.OWNER_KEY)
                : new Actor(
                        Actor.Type.OPERATOR,
                        key.session() == null ? key.name() : key.session().person(),
                        key.name(),
                        key.boards(),
                        null);
        return new Caller(
                actor,
                scopes,
                scopes.contains(Scope.ADMIN) ? WorkspaceAccess.UNRESTRICTED : settings.agentWorkspaces());
    }

    /**
     * Returns this identity as a caller of tools. The owner may act as any agent, and an agent key only as its own. An
     * operator key is refused.
     *
     * @param sessionKey serves as the agent's id if the owner names no agent
     */
    public Caller agent(@Nullable String agentId, @Nullable String sessionKey) {
        if (key == null) {
            String id = requireNonNullElse(Values.or(agentId, sessionKey), "main");
            Agent agent = settings.agent(id);
            return caller(
                    id, AccessKey.OWNER_KEY, agent.isConfined() ? agent.ownWorkspace() : WorkspaceAccess.UNRESTRICTED);
        }
        String own = key.agentId();
        if (own == null) {
            throw Failure.forbidden(
                            RequestFault.WRONG_KIND_OF_KEY,
                            (key.runnerAgents() == null ? "An operator" : "A runner")
                                    + " key cannot call tools. Use its methods, or an agent key.")
                    .rejection();
        }
        if (agentId != null && !agentId.equals(own)) {
            throw Failure.forbidden(
                            RequestFault.OTHER_AGENT,
                            "This key is " + own + "'s, and cannot act as another agent. Leave the agent id out.")
                    .rejection();
        }
        return caller(own, key.name(), settings.agent(own).ownWorkspace());
    }

    private Caller caller(String agentId, String keyName, WorkspaceAccess access) {
        return new Caller(
                new Actor(
                        Actor.Type.AGENT,
                        agentId,
                        keyName,
                        key == null ? null : key.boards(),
                        key == null ? null : key.card()),
                Set.of(Scope.WRITE),
                access);
    }
}
