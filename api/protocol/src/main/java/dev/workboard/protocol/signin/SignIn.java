package dev.workboard.protocol.signin;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Writer;
import dev.workboard.command.access.OpenSession;
import dev.workboard.command.access.RevokeKey;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.Scope;
import dev.workboard.log.EventLog;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.SignInSettings;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.access.Identity;
import dev.workboard.protocol.access.Secret;
import dev.workboard.table.SideTables;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Turns a provider's word for a person into a session, which is a key in the log and so holds on every node. */
@SuppressWarnings("FutureReturnValueIgnored") // what one sweep fails to revoke, the next one does
public final class SignIn {
    /** A call with an expired session is refused at once. Its open connections are closed by the next sweep. */
    private static final Duration SWEEP = Duration.ofSeconds(20);

    /** The client sends the person's browser to {@code url}, and keeps the verifier until it comes back. */
    public record Begun(String url, String verifier) {}

    public record Session(String token, String person, List<Scope> scopes, long expiresAt) {}

    private final LiveSettings settings;
    private final EventLog log;
    private final Writer writer;
    private final InstantSource clock;
    private final TaskQueue calls;
    private volatile @Nullable IdentityProvider discovered;

    public SignIn(LiveSettings settings, EventLog log, Writer writer, InstantSource clock, Scheduler scheduler) {
        this.settings = settings;
        this.log = log;
        this.writer = writer;
        this.clock = clock;
        calls = scheduler.boundedQueue("sign-in", 4, 32, "Too many people are signing in. Try again in a moment.");
        scheduler.queue("sessions").every(SWEEP, this::revokeExpired);
    }

    static RuntimeException failure(String message) {
        return Failure.invalidRequest(401, RequestFault.SIGN_IN_FAILED, message).rejection();
    }

    public boolean isOffered() {
        return settings.now().signIn() != null;
    }

    /**
     * Begins an attempt.
     *
     * @param origin where the client has reached this server, which serves unless {@code publicUrl} is set
     * @param port where a CLI waits on its machine's loopback, or 0 for a page
     */
    public CompletableFuture<Begun> begin(String origin, int port) {
        Attempt attempt = Attempt.fresh();
        return CompletableFuture.supplyAsync(
                () -> new Begun(
                        provider().addressFor(attempt, port, callback(origin)).toString(), attempt.verifier()),
                calls);
    }

    public CompletableFuture<Session> finish(String origin, Attempt attempt, String state, String code) {
        attempt.requireState(state);
        if (code.isBlank()) {
            throw failure("The provider has not let you in.");
        }
        return CompletableFuture.supplyAsync(
                        () -> {
                            IdentityProvider provider = provider();
                            return open(provider.redeem(code, attempt, callback(origin)), provider.settings);
                        },
                        calls)
                .thenCompose(session -> session);
    }

    /** Ends the session that an identity stands for. Any other credential stays as it is. */
    public CompletableFuture<?> end(Identity identity) {
        AccessKey key = identity.key();
        return key == null || key.session() == null
                ? CompletableFuture.completedFuture(null)
                : writer.send(
                        new RevokeKey(key.name()), identity.operator(Scope.ALL).actor());
    }

    private CompletableFuture<Session> open(Person person, SignInSettings rules) {
        List<Scope> scopes = rules.scopesOf(person.groups(), person.verifiedEmail());
        if (scopes.isEmpty()) {
            throw Failure.forbidden(
                            RequestFault.SIGN_IN_FAILED,
                            person.name()
                                    + " has no access to this Workboard. Ask its admin to add you or one of your groups"
                                    + (person.groups().isEmpty()
                                            ? "; the provider names none"
                                            : ": " + Text.some(person.groups(), 10))
                                    + ".")
                    .rejection();
        }
        Secret secret = Secret.create(Secret.OPERATOR_PREFIX);
        long expiresAt = clock.millis() + Duration.ofHours(rules.sessionHours()).toMillis();
        return writer.send(
                        new OpenSession(person.name(), scopes, expiresAt, secret.id(), secret.hash()),
                        new Actor(Actor.Type.OPERATOR, person.name(), null))
                .thenApply(key -> new Session(secret.text(), person.name(), scopes, expiresAt));
    }

    private IdentityProvider provider() {
        SignInSettings wanted = settings.now().signIn();
        if (wanted == null) {
            throw Failure.invalidRequest(
                            404,
                            RequestFault.SIGN_IN_FAILED,
                            "This server has no signIn in its settings. Use a token or a key.")
                    .rejection();
        }
        IdentityProvider known = discovered;
        if (known == null || !known.settings.equals(wanted)) {
            known = new IdentityProvider(wanted);
            discovered = known;
        }
        return known;
    }

    private URI callback(String origin) {
        return URI.create(
                requireNonNullElse(settings.now().publicUrl(), origin).replaceFirst("/+$", "") + "/auth/callback");
    }

    private void revokeExpired() {
        // Once signIn has left the settings, one more sweep ends all sessions that this node has seen opened.
        boolean withdrawn = !isOffered();
        if (withdrawn && discovered == null) {
            return;
        }
        if (withdrawn) {
            discovered = null;
        }
        SideTables.read(log, tables -> tables.keys().all()).stream()
                .filter(key -> key.session() != null && (withdrawn || key.hasExpired(clock.millis())))
                .forEach(key -> writer.send(new RevokeKey(key.name()), Actor.system("workboard")));
    }
}
