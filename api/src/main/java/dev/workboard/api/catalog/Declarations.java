package dev.workboard.api.catalog;

import dev.workboard.api.param.Signature;
import dev.workboard.command.card.ClaimScope;
import dev.workboard.domain.access.Scope;
import java.util.LinkedHashMap;
import java.util.Map;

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

    public Declaration admin(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.ADMIN, signature, handler);
    }

    /** One operation on its way into the catalog. Each setting holds for the names that are given after it. */
    public final class Declaration {
        private final Scope scope;
        private final Operation.Handler handler;
        private Signature signature;
        private ClaimScope.Rule claimRule = ClaimScope.Rule.ANYONE;
        private boolean destructive;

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

        public Declaration method(String name, String description) {
            return gatewayMethod("workboard." + name, description);
        }

        /** A method of the Gateway protocol itself, which has no prefix. */
        public Declaration gatewayMethod(String name, String description) {
            return add(methods, name, description);
        }

        /** The description is all that a model knows of the tool, so it says when to use it. */
        public Declaration tool(String name, String description) {
            return add(tools, "workboard_" + name, description);
        }

        private Declaration add(Map<String, Operation> operations, String name, String description) {
            if (operations.put(
                            name, new Operation(name, scope, description, signature, claimRule, destructive, handler))
                    != null) {
                throw new IllegalStateException(name + " is declared twice");
            }
            return this;
        }
    }
}
