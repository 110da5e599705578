package dev.workboard.protocol.access;

import dev.workboard.domain.Actor;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.node.LocalUser;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The identity and authority behind a call.
 *
 * @param access the host paths that the caller may name
 * @param sessionKey the session that a tool call says it comes from
 */
public record Caller(
        Actor actor,
        Set<Scope> scopes,
        WorkspaceAccess access,
        @Nullable String sessionKey) {
    public Caller(Actor actor, Set<Scope> scopes, WorkspaceAccess access) {
        this(actor, scopes, access, null);
    }

    public Caller withSession(@Nullable String session) {
        return new Caller(actor, scopes, access, session);
    }

    /** Returns the caller for the {@link LocalUser}, who may do anything. */
    public static Caller local() {
        return new Caller(LocalUser.actor(), Scope.ALL, WorkspaceAccess.UNRESTRICTED);
    }

    /** Whether it may change a board's automatic dispatch and limits, which an agent's own key may not. */
    public boolean mayControlDispatch() {
        return !AccessKey.limitsToAgent(actor);
    }

    /** Whether it holds the owner token, or has the data folder itself. */
    public boolean isOwner() {
        return actor.key() == null || actor.key().equals(AccessKey.OWNER_KEY);
    }

    /** Refuses a reviewing agent's key, which the change's code can read, a tool that writes. */
    public void refuseIfReviewing() {
        if (AccessKey.isForReview(actor)) {
            throw Failure.forbidden(
                            RequestFault.WRONG_KIND_OF_KEY,
                            "A reviewer's key can only read. Its model gives the verdict, with any comment, by calling the tool over MCP itself.")
                    .rejection();
        }
    }

    public void require(Scope scope) {
        if (!scope.within(scopes)) {
            throw Failure.missingScope(scope).rejection();
        }
    }
}
