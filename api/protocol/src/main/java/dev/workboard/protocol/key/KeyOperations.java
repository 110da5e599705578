package dev.workboard.protocol.key;

import dev.workboard.command.access.IssueKey;
import dev.workboard.command.access.RevokeKey;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.board.BoardId;
import dev.workboard.protocol.access.Secret;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.access.ListKeys;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The methods that manage keys. */
public final class KeyOperations implements OperationGroup {
    private static final Param<String> NAME = Params.text("name", 64, "What the log calls whoever uses it.");
    private static final Param<String> AGENT_ID = Params.text("agentId", 120, "For an agent key.");
    private static final Param<List<Scope>> SCOPES = Params.choices("scopes", Scope.class, "For an operator key.");

    private static final Param<Boolean> RUNNER = Params.flag("runner", "For a runner key.");
    private static final Param<List<String>> AGENTS =
            Params.texts("agents", 100, 120, "Those that a runner key may run.");
    private static final Param<Boolean> CHECKS =
            Params.flag("checks", "A runner key may run checks. It then needs no agents.");
    private static final Param<List<String>> BOARDS = Params.texts(
                    "boards", 100, 80, "Limits a key of any kind to these boards.")
            .map(ids ->
                    ids.stream().map(id -> BoardId.parse(id).value()).distinct().toList());

    public record Issued(AccessKey key, String token) {}

    private final Supplier<CompletableFuture<Void>> inForce;

    /** The supplier's future completes when this node has acted on all changes of keys so far. */
    public KeyOperations(Supplier<CompletableFuture<Void>> inForce) {
        this.inForce = inForce;
    }

    public static void declare(Declarations<KeyOperations> all) {
        all.admin(Signature.needing(NAME).and(AGENT_ID, SCOPES, RUNNER, AGENTS, CHECKS, BOARDS), KeyOperations::create)
                .answering(Issued.class)
                .method("keys.create", "`{key, token}`. The token is shown only here.");
        all.admin(Signature.NONE, call -> call.ask("keys", new ListKeys()))
                .answering(Answer.listing("keys", AccessKey.class))
                .method("keys.list", "`{keys}`: those that are valid.");
        all.admin(Signature.needing(NAME), KeyOperations::revoke)
                .answering(Answer.with("key", AccessKey.class))
                .method("keys.revoke", "`{key}`. Ends a key, and closes its connections.");
    }

    private CompletableFuture<?> create(Invocation call) {
        boolean runner = call.get(RUNNER, false);
        List<String> agents = call.get(AGENTS, List.of());
        boolean checks = call.get(CHECKS, false);
        if (runner == (agents.isEmpty() && !checks)) {
            throw new Refusal(
                    Refusal.Reason.CONFLICTING_PARAMETERS,
                    AGENTS.name(),
                    "A runner key needs the agents that it may run, or checks, or both. No other key has either.");
        }
        // A blank list is refused, since a script's empty variable must not make a key for all boards.
        List<String> boards = call.args().requireIfPresent(BOARDS);
        if (boards != null && boards.isEmpty()) {
            throw Refusal.invalid(BOARDS.name(), "boards names no board. Leave it out for a key that can use all.");
        }
        Secret secret = Secret.create(
                runner
                        ? Secret.RUNNER_PREFIX
                        : call.get(AGENT_ID) != null ? Secret.AGENT_PREFIX : Secret.OPERATOR_PREFIX);
        return call.answer(
                        new IssueKey(
                                call.require(NAME),
                                call.get(AGENT_ID),
                                call.get(SCOPES, List.of()),
                                boards,
                                runner ? agents : null,
                                checks,
                                secret.id(),
                                secret.hash()),
                        key -> new Issued(key, secret.text()))
                .thenCompose(this::onceInForce);
    }

    private CompletableFuture<?> revoke(Invocation call) {
        return call.send("key", new RevokeKey(call.require(NAME))).thenCompose(this::onceInForce);
    }

    /**
     * Answers once this node has acted on the change, such as by closing a revoked key's connections.
     * It waits at most five seconds for that, since the log may be unreadable just then.
     */
    private CompletableFuture<Object> onceInForce(Object answer) {
        return inForce.get().completeOnTimeout(null, 5, TimeUnit.SECONDS).thenApply(done -> answer);
    }
}
