package dev.workboard.api.access;

import dev.workboard.api.Workboard;
import dev.workboard.api.wire.Failure;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.table.KeyTable;
import dev.workboard.table.SideTables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds out whom a token stands for. Every comparison is of hashes, in constant time. */
public final class Credentials {
    private static final String BEARER = "Bearer ";

    private final SecretHash ownerToken;
    private final Workboard workboard;
    private final Brake brake;

    /** By id. They live no longer than their runs, and so no longer than this process. */
    private final Map<String, KeyTable.Stored> runKeys = new ConcurrentHashMap<>();

    public Credentials(String ownerToken, Workboard workboard) {
        this.ownerToken = SecretHash.of(ownerToken, Secret.random(16));
        this.workboard = workboard;
        this.brake = new Brake(workboard.clock());
    }

    /** The token in an {@code Authorization} header. */
    public static @Nullable String bearer(@Nullable String header) {
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? Text.trimToNull(header.substring(BEARER.length()))
                : null;
    }

    /** Keys are too long to guess, so a valid one always gets in; the brake guards the owner token, which people may choose. */
    public Identity identify(@Nullable String token, String address) {
        if (token == null) {
            throw Failure.unauthorized(false).rejection();
        }
        Optional<KeyTable.Stored> key = Secret.idOf(token)
                .flatMap(this::stored)
                .filter(stored -> stored.hash().matches(token));
        if (key.isPresent()) {
            return new Identity(key.get().key(), workboard.settings());
        }
        if (ownerToken.matches(token) && brake.admitsOwner(address)) {
            return new Identity(null, workboard.settings());
        }
        if (brake.holds(address)) {
            throw Failure.braked().rejection();
        }
        brake.failed(address);
        throw Failure.unauthorized(true).rejection();
    }

    private Optional<KeyTable.Stored> stored(String id) {
        return Optional.ofNullable(runKeys.get(id))
                .or(() ->
                        SideTables.read(workboard.log(), tables -> tables.keys().withId(id)));
    }

    /** An agent key for one run. */
    public Secret lend(String agentId, String runId) {
        Secret secret = Secret.create(true);
        runKeys.put(
                secret.id(),
                new KeyTable.Stored(
                        new AccessKey(
                                "run:" + runId,
                                agentId,
                                List.of(),
                                workboard.clock().millis()),
                        secret.id(),
                        secret.hash()));
        return secret;
    }

    public void takeBack(Secret lent) {
        runKeys.remove(lent.id());
    }
}
