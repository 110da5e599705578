package dev.workboard.api.access;

import dev.workboard.api.wire.Failure;
import dev.workboard.domain.Actor;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.util.Set;

/**
 * The identity and authority behind a call.
 *
 * @param access the host paths that the caller may name
 */
public record Caller(Actor actor, Set<Scope> scopes, WorkspaceAccess access) {

    /** Whoever runs the CLI on the data folder itself. Being able to open it is their credential. */
    public static Caller local() {
        return new Caller(
                new Actor(Actor.Type.OPERATOR, "local:" + System.getProperty("user.name"), null),
                Scope.ALL,
                WorkspaceAccess.UNRESTRICTED);
    }

    public void require(Scope scope) {
        if (!scope.within(scopes)) {
            throw Failure.missingScope(scope).rejection();
        }
    }
}
