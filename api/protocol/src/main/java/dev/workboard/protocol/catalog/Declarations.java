package dev.workboard.protocol.catalog;

import static dev.workboard.protocol.param.Signature.taking;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.command.card.ClaimScope;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.Scope;
import dev.workboard.node.wire.Failure;
import dev.workboard.protocol.param.Signature;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes the declarations of one class of operations. Each is declared once, for its method and its tool.
 *
 * @param <G> the group whose methods may be handlers
 */
public final class Declarations<G extends OperationGroup> {
    private final Class<G> group;
    private final Map<String, Operation> methods;
    private final Map<String, Operation> tools;

    Declarations(Class<G> group, Map<String, Operation> methods, Map<String, Operation> tools) {
        this.group = group;
        this.methods = methods;
        this.tools = tools;
    }

    public Declaration read(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.READ, signature, groups -> handler, Operation.Keys.ANY);
    }

    public Declaration read(Signature signature, Operation.GroupHandler<G> handler) {
        return new Declaration(Scope.READ, signature, inGroup(handler), Operation.Keys.UNLIMITED);
    }

    public Declaration write(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.WRITE, signature, groups -> handler, Operation.Keys.ANY);
    }

    public Declaration write(Signature signature, Operation.GroupHandler<G> handler) {
        return new Declaration(Scope.WRITE, signature, inGroup(handler), Operation.Keys.UNLIMITED);
    }

    public Declaration approvals(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.APPROVALS, signature, groups -> handler, Operation.Keys.ANY);
    }

    public Declaration admin(Signature signature, Operation.Handler handler) {
        return new Declaration(Scope.ADMIN, signature, groups -> handler, Operation.Keys.ANY);
    }

    public Declaration admin(Signature signature, Operation.GroupHandler<G> handler) {
        return new Declaration(Scope.ADMIN, signature, inGroup(handler), Operation.Keys.UNLIMITED);
    }

    public Declaration forRunners(Signature signature, Operation.GroupHandler<G> handler) {
        return new Declaration(Scope.WRITE, signature, inGroup(handler), Operation.Keys.RUNNER).onLeader();
    }

    private Operation.Binding inGroup(Operation.GroupHandler<G> handler) {
        return groups -> {
            G instance = groups.stream()
                    .filter(group::isInstance)
                    .map(group::cast)
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("the catalog was handed no " + group.getSimpleName()));
            return call -> handler.handle(instance, call);
        };
    }

    /** Builds one operation. Each setting applies to the method and tool names that are declared after it. */
    public final class Declaration {
        private final Scope scope;
        private Operation.Binding binding;
        private Signature signature;
        private Operation.Keys keys;
        private Answer answer = Answer.CARD;
        private ClaimScope.Rule claimRule = ClaimScope.Rule.ANYONE;
        private boolean mayWrite;
        private boolean destructive;
        private @Nullable Scope otherScope;
        private LeaderRelay.Place place = LeaderRelay.Place.ANY_NODE;

        private Declaration(Scope scope, Signature signature, Operation.Binding binding, Operation.Keys keys) {
            this.keys = keys;
            this.scope = scope;
            this.signature = signature;
            this.binding = binding;
        }

        /**
         * Opens a group's handler to keys that are limited to some boards. A plain handler is open to them, since its {@link Invocation} holds the limit.
         * A group has collaborators that do not, so its handler must pass the caller's actor on to them.
         */
        public Declaration withinBoards() {
            keys = Operation.Keys.ANY;
            return this;
        }

        /** Lets a caller who has this scope make the call without its own. */
        public Declaration orWith(Scope other) {
            otherScope = other;
            return this;
        }

        /** Says what it answers with, if that is not {@code {card}}. */
        public Declaration answering(Answer shape) {
            answer = shape;
            return this;
        }

        public Declaration answering(Class<?> record) {
            return answering(Answer.of(record));
        }

        public Declaration taking(Signature other) {
            signature = other;
            return this;
        }

        /** Sets how far the card's claim limits the caller, and adds the parameter for the claim token. */
        public Declaration scoped(ClaimScope.Rule rule) {
            claimRule = rule;
            return taking(signature.and(CommonParams.TOKEN));
        }

        /** Marks a read that stores something if an argument asks for it. */
        public Declaration mayWrite() {
            mayWrite = true;
            return this;
        }

        public Declaration destructive() {
            destructive = true;
            return this;
        }

        /**
         * Marks an operation that may use the Gateway link or a runner. If either is set up, it runs on the leader, which serves them.
         */
        public Declaration usingLink() {
            place = LeaderRelay.Place.LEADER_IF_LINKED;
            return this;
        }

        public Declaration onLeader() {
            place = LeaderRelay.Place.LEADER;
            return this;
        }

        /** Makes the operation refuse parameters that are not in its signature. */
        public Declaration strict() {
            wrap(lenient -> call -> {
                call.args().strictly();
                return lenient.handle(call);
            });
            return this;
        }

        public Declaration method(String name, String description) {
            return add(true, "workboard." + name, description);
        }

        /**
         * Declares a method of the Gateway protocol itself. Its name has no {@code workboard.} prefix, and its refusals
         * have the code {@code INVALID_REQUEST}.
         */
        public Declaration gatewayMethod(String name, String description) {
            wrap(inner ->
                    call -> completedFuture(call).thenCompose(inner::handle).exceptionally(thrown -> {
                        throw thrown.getCause() instanceof Refusal refusal
                                ? Failure.invalidRequest(400, refusal).rejection()
                                : (CompletionException) thrown;
                    }));
            return add(true, name, description);
        }

        /**
         * Declares a tool whose name has no {@code workboard_} prefix, because in OpenClaw it is not part of the
         * Workboard plugin.
         */
        public Declaration plainTool(String name, String description) {
            return add(false, name, description);
        }

        /** Declares a tool. The description is all that a model knows of it, so it should say when to use it. */
        public Declaration tool(String name, String description) {
            return add(false, "workboard_" + name, description);
        }

        private void wrap(UnaryOperator<Operation.Handler> wrapper) {
            Operation.Binding inner = binding;
            binding = groups -> wrapper.apply(inner.to(groups));
        }

        /** Any write can be repeated safely. A method can also ask for a brief answer, which a tool gets from its transport. */
        private Signature signatureOf(boolean isMethod) {
            if (scope == Scope.READ) {
                return signature;
            }
            Signature repeatable = signature.and(CommonParams.REQUEST_ID);
            return isMethod && keys != Operation.Keys.RUNNER ? repeatable.and(CommonParams.BRIEF) : repeatable;
        }

        private Declaration add(boolean isMethod, String name, String description) {
            if ((isMethod ? methods : tools)
                            .put(
                                    name,
                                    new Operation(
                                            name,
                                            scope,
                                            otherScope,
                                            description,
                                            signatureOf(isMethod),
                                            claimRule,
                                            scope == Scope.READ && !mayWrite,
                                            destructive,
                                            place,
                                            keys,
                                            answer,
                                            binding))
                    != null) {
                throw new IllegalStateException(name + " is declared twice");
            }
            return this;
        }
    }
}
