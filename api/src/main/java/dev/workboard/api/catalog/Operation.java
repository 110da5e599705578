package dev.workboard.api.catalog;

import dev.workboard.api.access.Caller;
import dev.workboard.api.param.Args;
import dev.workboard.api.param.Signature;
import dev.workboard.api.wire.Failure;
import dev.workboard.command.card.ClaimScope;
import dev.workboard.domain.access.Scope;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/**
 * A method or a tool.
 *
 * @param claimRule how far a card's claim limits the caller
 * @param destructive whether it removes or ends something, rather than adds to it
 */
public record Operation(
        String name,
        Scope scope,
        String description,
        Signature signature,
        ClaimScope.Rule claimRule,
        boolean destructive,
        Relay.Place place,
        Handler handler) {

    /** Turns arguments into a command or a query. */
    public interface Handler {
        CompletableFuture<?> handle(Invocation call);
    }

    /** Never throws: a refusal of any kind fails the answer. */
    public CompletableFuture<?> invoke(Services services, Caller caller, JsonNode arguments) {
        try {
            return services.relay.takes(place)
                    ? services.relay.call(name, caller, arguments)
                    : invokeHere(services, caller, arguments);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    CompletableFuture<?> invokeHere(Services services, Caller caller, JsonNode arguments) {
        try {
            caller.require(scope);
            if (!arguments.isObject() && !arguments.isNull() && !arguments.isMissingNode()) {
                throw Failure.invalidRequest("The arguments of " + name + " must be a JSON object.")
                        .rejection();
            }
            return handler.handle(new Invocation(services, caller, new Args(arguments, signature), claimRule));
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }
}
