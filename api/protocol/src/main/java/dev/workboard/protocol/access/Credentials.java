package dev.workboard.protocol.access;

import dev.workboard.domain.SecretHash;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.log.EventLog;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.table.KeyTable;
import dev.workboard.table.SideTables;
import dev.workboard.workers.runtime.RunKeys;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whom a token stands for, and lends keys to workers. Tokens are compared only as hashes, in constant time.
 */
public final class Credentials implements RunKeys {
    private static final String BEARER = "Bearer ";

    private final SecretHash ownerToken;
    private final LiveSettings settings;
    private final InstantSource clock;
    private final EventLog log;
    private final LoginThrottle throttle;

    /** The keys lent to workers, by id. They live no longer than their runs, and so no longer than this process. */
    private final Map<String, KeyTable.Stored> runKeys = new ConcurrentHashMap<>();

    public Credentials(String ownerToken, LiveSettings settings, InstantSource clock, EventLog log) {
        this.ownerToken = SecretHash.of(ownerToken, Secret.random(16));
        this.settings = settings;
        this.clock = clock;
        this.log = log;
        this.throttle = new LoginThrottle(clock);
    }

    /** Returns the token in an {@code Authorization} header, or null if it holds no bearer token. */
    public static @Nullable String bearer(@Nullable String header) {
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? Text.trimToNull(header.substring(BEARER.length()))
                : null;
    }

    /**
     * Returns whom the token stands for, or refuses it. A valid key is never throttled, since keys are too long to
     * guess. The throttle protects the owner token, which a person may have chosen.
     */
    public Identity identify(@Nullable String token, String address) {
        if (token == null) {
            throw Failure.unauthorized(false).rejection();
        }
        Optional<KeyTable.Stored> key = Secret.idOf(token)
                .flatMap(this::stored)
                .filter(stored -> stored.hash().matches(token));
        if (key.isPresent()) {
            AccessKey found = key.get().key();
            if (found.hasExpired(clock.millis())
                    || (found.session() != null && settings.now().signIn() == null)) {
                throw Failure.invalidRequest(401, RequestFault.SESSION_ENDED, "Your session has ended. Sign in again.")
                        .rejection();
            }
            return new Identity(found, settings.now());
        }
        if (ownerToken.matches(token) && throttle.admitsOwner(address)) {
            return new Identity(null, settings.now());
        }
        if (throttle.refuses(address)) {
            throw Failure.throttled().rejection();
        }
        throttle.failed(address);
        if (token.startsWith(Secret.OPERATOR_PREFIX) && settings.now().signIn() != null) {
            throw Failure.invalidRequest(
                            401,
                            RequestFault.SESSION_ENDED,
                            "Your session has ended, or your key was revoked. Sign in again.")
                    .rejection();
        }
        throw Failure.unauthorized(true).rejection();
    }

    private Optional<KeyTable.Stored> stored(String id) {
        return Optional.ofNullable(runKeys.get(id))
                .or(() -> SideTables.read(
                        log,
                        tables -> tables.keys()
                                .withId(id)
                                .or(() -> tables.runnerRuns().keyWithId(id))));
    }

    @Override
    public Minted mint() {
        Secret secret = Secret.create(Secret.AGENT_PREFIX);
        return new Minted(secret.id(), secret.text(), secret.hash());
    }

    @Override
    public Lent lend(WorkerRuntime.Job job, String keyName) {
        Secret secret = Secret.create(Secret.AGENT_PREFIX);
        runKeys.put(
                secret.id(),
                new KeyTable.Stored(
                        new AccessKey(
                                keyName,
                                job.agentId(),
                                List.of(),
                                clock.millis(),
                                List.of(job.boardId().value()),
                                null,
                                null,
                                job.cardId().value(),
                                null),
                        secret.id(),
                        secret.hash()));
        return new Lent(secret.text(), () -> runKeys.remove(secret.id()));
    }
}
