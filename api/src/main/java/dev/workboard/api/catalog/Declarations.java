package dev.workboard.api.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.api.param.Signature;
import dev.workboard.api.wire.Failure;
import dev.workboard.command.card.ClaimScope;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.Scope;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;

/** Gathers the operations, each declared once for its method and its tool. */
public final class Declarations {
    final Map<String, Operation> methods = new LinkedHashMap<>();
    final Map<String, Operation> tools = new LinkedHashMap<>();

    Declarations() {}

    public Declaration read(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.READ, signature, handler);
    }

    public Declaration write(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.WRITE, signature, handler);
    }

    public Declaration approvals(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.APPROVALS, signature, handler);
    }

    public Declaration admin(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.ADMIN, signature, handler);
    }

    /** One operation on its way into the catalog. Each setting holds for the names that are given after it. */
    public final class Declaration {
        private final Scope scope;
        private Operation.Handler handler;
        private Signature signature;
        private ClaimScope.Rule claimRule = ClaimScope.Rule.ANYONE;
        private boolean destructive;
        private Relay.Place place = Relay.Place.ANY_NODE;

        private Declaration(Scope scope, Signature signature, Operation.Handler handler) {
            this.scope = scope;
            this.signature = signature;
            this.handler = handler;
        }

        public Declaration taking(Signature other) {
            signature = other;
            return this;
        }

        /** Limits the caller by the card's claim, and so takes its token. */
        public Declaration scoped(ClaimScope.Rule rule) {
            claimRule = rule;
            return taking(signature.and(Common.TOKEN));
        }

        public Declaration destructive() {
            destructive = true;
            return this;
        }

        /** It may use the Gateway link, so if there is one it runs on the node that holds it. */
        public Declaration usingLink() {
            place = Relay.Place.LEADER_IF_LINKED;
            return this;
        }

        public Declaration onLeader() {
            place = Relay.Place.LEADER;
            return this;
        }

        /** Refuses a parameter that it does not know. */
        public Declaration strict() {
            Operation.Handler lenient = handler;
            handler = call -> {
                call.args().strictly();
                return lenient.handle(call);
            };
            return this;
        }

        public Declaration method(String name, String description) {
            return add(methods, "workboard." + name, description);
        }

        /** A method of the Gateway protocol itself, which has no prefix, and refuses with another code than the plugin's. */
        public Declaration gatewayMethod(String name, String description) {
            Operation.Handler inner = handler;
            handler = call -> completedFuture(call).thenCompose(inner::handle).exceptionally(thrown -> {
                throw thrown.getCause() instanceof Refusal refusal
                        ? Failure.invalidRequest(refusal.getMessage()).rejection()
                        : (CompletionException) thrown;
            });
            return add(methods, name, description);
        }

        /** A tool that is not the plugin's, and so has no prefix either. */
        public Declaration plainTool(String name, String description) {
            return add(tools, name, description);
        }

        /** The description is all that a model knows of the tool, so it says when to use it. */
        public Declaration tool(String name, String description) {
            return add(tools, "workboard_" + name, description);
        }

        private Declaration add(Map<String, Operation> operations, String name, String description) {
            if (operations.put(
                            name,
                            new Operation(name, scope, description, signature, claimRule, destructive, place, handler))
                    != null) {
                throw new IllegalStateException(name + " is declared twice");
            }
            return this;
        }
    }
}
