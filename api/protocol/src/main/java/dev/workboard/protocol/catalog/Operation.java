package dev.workboard.protocol.catalog;

import dev.workboard.command.card.ClaimScope;
import dev.workboard.domain.access.Scope;
import dev.workboard.protocol.param.Signature;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A method or a tool.
 *
 * @param claimRule how far a card's claim limits the caller
 * @param readOnly whether it changes nothing, whatever its arguments
 * @param destructive whether it removes, overwrites or ends something, rather than adds to it
 *
 * @param binding gives the handler, from the groups that a catalog was handed
 */
public record Operation(
        String name,
        Scope scope,
        @Nullable Scope otherScope,
        String description,
        Signature signature,
        ClaimScope.Rule claimRule,
        boolean readOnly,
        boolean destructive,
        LeaderRelay.Place place,
        Keys keys,
        Answer answer,
        Binding binding) {

    /** Which keys may make a call, if they have its scope. */
    public enum Keys {
        ANY,
        /** Only those that are not limited to some boards. */
        UNLIMITED,
        /** Only a runner's, which has no scopes. The handler checks that. */
        RUNNER
    }

    /** Turns arguments into a command or a query. */
    public interface Handler {
        CompletableFuture<?> handle(Invocation call);
    }

    /** A handler that is an instance method of an {@link OperationGroup}. */
    public interface GroupHandler<G> {
        CompletableFuture<?> handle(G group, Invocation call);
    }

    interface Binding {
        Handler to(List<OperationGroup> groups);
    }
}
