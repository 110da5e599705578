package dev.workboard.api.access;

import dev.workboard.api.catalog.Declarations;
import dev.workboard.api.catalog.Invocation;
import dev.workboard.api.param.Param;
import dev.workboard.api.param.Params;
import dev.workboard.api.param.Signature;
import dev.workboard.command.access.IssueKey;
import dev.workboard.command.access.RevokeKey;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.KeyEvent.KeyRevoked;
import dev.workboard.domain.access.Scope;
import dev.workboard.log.Write;
import dev.workboard.table.SideTables;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The methods that manage keys. */
public final class AccessKeys {
    private static final Param<String> NAME = Params.text("name", 64, "What the log calls whoever uses it.");
    private static final Param<String> AGENT_ID = Params.text("agentId", 120, "For an agent key.");
    private static final Param<List<Scope>> SCOPES = Params.choices("scopes", Scope.class, "For an operator key.");

    private record Issued(AccessKey key, String token) {}

    private AccessKeys() {}

    public static void declare(Declarations all) {
        all.admin(Signature.needing(NAME).and(AGENT_ID, SCOPES), AccessKeys::create)
                .method("keys.create", "`{key, token}`. The token is shown only here.");
        all.admin(
                        Signature.NONE,
                        call -> call.ask(
                                "keys",
                                views -> SideTables.read(
                                        views.log(), tables -> tables.keys().all())))
                .method("keys.list", "`{keys}`: those that are valid.");
        all.admin(
                        Signature.needing(NAME),
                        call -> call.send("key", new RevokeKey(call.require(NAME)))
                                .thenCompose(revoked ->
                                        call.workboard().views().current().handle((closed, stuck) -> revoked)))
                .method("keys.revoke", "`{key}`. Ends a key, and closes its connections.");
    }

    private static CompletableFuture<?> create(Invocation call) {
        Secret secret = Secret.create(call.get(AGENT_ID) != null);
        return call.send(new IssueKey(
                        call.require(NAME),
                        call.get(AGENT_ID),
                        call.get(SCOPES, List.of()),
                        secret.id(),
                        secret.hash()))
                .thenApply(key -> new Issued(key, secret.text()));
    }

    /** The names of the keys that these writes revoke. */
    public static List<String> revokedIn(List<Write> writes) {
        return writes.stream()
                .filter(write -> AccessKey.STREAM.owns(write.stream()) && write.has(KeyRevoked.class))
                .map(write -> AccessKey.STREAM.idOf(write.stream()))
                .toList();
    }
}
