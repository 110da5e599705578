package dev.workboard.protocol.key;

import dev.workboard.command.access.IssueKey;
import dev.workboard.command.access.RevokeKey;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.Scope;
import dev.workboard.protocol.access.Secret;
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

    private record Issued(AccessKey key, String token) {}

    private final Supplier<CompletableFuture<Void>> connectionsClosed;

    /** The supplier's future completes when the connections of all keys that are revoked by now have been closed. */
    public KeyOperations(Supplier<CompletableFuture<Void>> connectionsClosed) {
        this.connectionsClosed = connectionsClosed;
    }

    public static void declare(Declarations<KeyOperations> all) {
        all.admin(Signature.needing(NAME).and(AGENT_ID, SCOPES), KeyOperations::create)
                .method("keys.create", "`{key, token}`. The token is shown only here.");
        all.admin(Signature.NONE, call -> call.ask("keys", new ListKeys()))
                .method("keys.list", "`{keys}`: those that are valid.");
        all.admin(Signature.needing(NAME), KeyOperations::revoke)
                .method("keys.revoke", "`{key}`. Ends a key, and closes its connections.");
    }

    private static CompletableFuture<?> create(Invocation call) {
        Secret secret = Secret.create(call.get(AGENT_ID) != null);
        return call.answer(
                new IssueKey(
                        call.require(NAME),
                        call.get(AGENT_ID),
                        call.get(SCOPES, List.of()),
                        secret.id(),
                        secret.hash()),
                key -> new Issued(key, secret.text()));
    }

    /**
     * Revokes a key, and answers once this node has closed the key's connections. It waits at most five seconds for
     * that, since the log may be unreadable just then.
     */
    private CompletableFuture<?> revoke(Invocation call) {
        return call.send("key", new RevokeKey(call.require(NAME)))
                .thenCompose(revoked -> connectionsClosed
                        .get()
                        .completeOnTimeout(null, 5, TimeUnit.SECONDS)
                        .thenApply(closed -> revoked));
    }
}
